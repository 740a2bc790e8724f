#pragma once

#include <array>
#include <complex>
#include <span>
#include <vector>

#include "sim/waves/grid/sites.h"
#include "sim/waves/model/scene.h"

namespace phasor::waves {

// ε or μ at one place. Loss is σ·dt/ε₀.
struct Response {
  // As a material's Activity. A mixture has the gain line and the modulation of the part that has most of each.
  struct Active {
    double chi2 = 0;
    double chi3 = 0;
    GainLine gain{};
    double modulated = 0;  // the part of the constant that is
    int channel = 0;       // which of the scene's modulations that follows

    bool operator==(const Active&) const = default;
  };

  double constant = 1;
  double loss = 0;
  std::vector<Pole> poles{};
  Active active{};

  bool operator==(const Response&) const = default;
  static Response of(const Material& material, double dt, bool electric = true);
  void add(const Response& other, double weight);
  [[nodiscard]] Response times(double factor) const;
  // True if it is negative at some frequency.
  [[nodiscard]] bool can_be_negative() const;
};

// A material's share in a face, with weights as in Branch.
struct Term {
  Response response;
  double own = 0;
  std::array<double, 4> beside{};
};

// Terms with the same response become one.
void add_term(Term term, std::vector<Term>& terms);

// One field's update: f ← keep·f + gain·(difference), and then its recipe or its branches.
struct Coefficients {
  float keep = 1;
  float gain = 0;
  Recipe recipe{};  // with branches, it has their poles, and its response is as in Site
  std::vector<Branch> branches{};
  float weak_loss = 0;  // 1 − keep, if that is too small for a float near 1 to hold

  bool operator==(const Coefficients&) const = default;
  // A weak loss is shared out among the cells in steps that a float can hold, so that their mean is right.
  [[nodiscard]] float keep_at(int x, int y) const;
  // The field that a steady difference of 1 gives, each at its own times, for ω·dt = `turn`.
  [[nodiscard]] std::complex<double> transfer(double turn) const;
};

// The update of a field that is the sum of these terms. `damping` is added to each pole's own, in radians a step.
Coefficients discretised(std::span<const Term> terms, const Grid& grid, Component component, double damping);

}  // namespace phasor::waves
