#pragma once

#include <vector>

// What a material does to one field beyond the Yee update, in the units of the grid. media.inc has the formulas.
namespace phasor::waves {

// Over one step, a pole's mean current is J̄ = inertia·J − spring·P + drive·(mean field).
struct PoleStep {
  float inertia = 0;
  float spring = 0;
  float drive = 0;

  bool operator==(const PoleStep&) const = default;
};

// Of a medium that is nonlinear, has gain or changes in time.
struct ActiveStep {
  int slots = 0;  // of state; none if the medium does none of these
  float quadratic = 0;
  float cubic = 0;
  float modulation = 0;  // the share of ε that is modulated
  int channel = 0;       // of the drive table, with the factor on that share, less 1
  float across = 0;      // turns the slopes along a face into a change of the other part of E
  PoleStep line{};       // of the gain
  float saturation = 0;  // the inverse square of the amplitude that halves it
  float relaxation = 0;  // how far the mean square follows the field in one step

  bool operator==(const ActiveStep&) const = default;
};

struct Recipe {
  float response = 0;             // the field that a current of 1 takes away
  std::vector<PoleStep> poles{};  // Drude terms come last
  ActiveStep active{};

  bool operator==(const Recipe&) const = default;
  [[nodiscard]] bool empty() const { return poles.empty() && active.slots == 0; }
  [[nodiscard]] int pole_slots() const {
    return 2 * static_cast<int>(poles.size()) - (!poles.empty() && poles.back().spring == 0 ? 1 : 0);
  }
  [[nodiscard]] int slots() const { return pole_slots() + active.slots; }
};

// A recipe as a kernel reads it, with its poles in a table.
struct RecipeStep {
  float response = 0;
  int first_pole = 0;
  int pole_slots = 0;
  ActiveStep active{};

  [[nodiscard]] constexpr int slots() const { return pole_slots + active.slots; }
};

}  // namespace phasor::waves
