#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/scene/document/node.h"
#include "sim/core/backend.h"
#include "sim/picture/colour.h"
#include "sim/waves/solver/stepper.h"

// What `phasor bench` times. docs/speed.md gives the method.
namespace phasor::cli {

inline constexpr picture::Size kFullHd{1920, 1080};
inline constexpr picture::Size kUltraHd{3840, 2160};

struct Unit {
  const char* symbol;
  bool more_is_better = false;
};
inline constexpr Unit kMilliseconds{"ms"};
inline constexpr Unit kGigacells{"Gcell/s", true};

struct Comparison {
  std::string name;
  Unit unit;
  double value = 0;
  std::string baseline_name;
  double baseline = 0;
  double median = 0;  // if the value is a 99th percentile

  // How many times better than the baseline.
  [[nodiscard]] double ratio() const { return unit.more_is_better ? value / baseline : baseline / value; }
};

// Absorbing edges, a line source the height of the domain, a glass disc of half that height, and a probe.
document::Document glass_scene(picture::Size cells, bool hz = false);
double gigacells_per_second(Processor& processor, const document::Document& scene,
                            waves::Method method = waves::Method::blocked);

// The fast solver against the plain one.
Comparison compare_solvers(Processor& processor, const document::Document& scene, const std::string& name);
Comparison compare_waves(Processor& processor, picture::Size cells, bool hz);
// The same for each kind of medium, in both polarisations.
std::vector<Comparison> compare_media(Processor& processor);
// Against a vacuum, with the memory that each takes.
std::vector<Comparison> compare_poles_everywhere(Processor& cpu);
// A cube with that many cells a side: absorbing edges, a glass sphere half as wide, a dipole and a probe.
document::Document sphere_scene(int side, std::string_view material = "{ index = 1.5 }");

// That scene against the textbook update, with the memory that it takes.
std::vector<Comparison> compare_space(Processor& processor);
// A frame of it at 1920×1080 while the sphere is dragged, against drawing the whole grid again.
Comparison compare_space_dragging(Processor& processor);
// From opening each built-in scene in three dimensions until its cards agree with their theory.
std::vector<Comparison> compare_space_scenes(Processor& cpu);
// A screen, two flux lines and the intensity view, against the same scene without them.
Comparison compare_instruments(Processor& processor);
// From time zero until the double slit has settled, against the same steps of the textbook kernels.
Comparison compare_settling(Processor& processor);
// A frame while the lens is dragged, against drawing the whole grid again.
Comparison compare_dragging(Processor& processor, waves::Polarization polarization);
// Building a run round a star, a comb and a scribble of 10,000 corners, each against the same with 100.
std::vector<Comparison> compare_many_corners(Processor& processor);

Comparison compare_julia(Processor& gpu);
// From a scene with no reference orbits yet to its painted picture.
Comparison compare_deep_view(Processor& processor);
// The same view in the numbers that an ordinary card would take.
Comparison compare_float_pairs(Processor& gpu);
// Of pictures in which most orbits take all the steps that a launch allows.
std::vector<Comparison> compare_longest_launches(Processor& gpu);
// A frame while c is dragged round the main cardioid.
Comparison compare_dragging_c(Processor& processor);
Comparison compare_typed_formula(Processor& processor);
Comparison compare_cycle_detection(Processor& processor);

// 16,384² cells against 3840×2160, and the bytes that each takes.
std::vector<Comparison> compare_huge_grid(Processor& gpu);
// All of the threads against one.
Comparison compare_threads(Processor& cpu);
// The time and the memory with ten times the cells, the objects and the steps.
std::vector<Comparison> compare_tenfold(Processor& processor);

// Brewster's reflection at each of a slider's places, against the same runs one at a time.
Comparison compare_sweep(Processor& gpu);

// These need a display. The first gives the waves' rate in the window at full speed, and its frames.
std::vector<Comparison> compare_window(Processor& processor);
// The same curve as it draws itself in the window, and the window's frames meanwhile.
std::vector<Comparison> compare_window_sweep(Processor& gpu);
// The frames of the sphere's scene, which fills the screen; and those while the pointer drags the sphere.
std::vector<Comparison> compare_space_window(Processor& processor);
Comparison compare_start(Processor& cpu);
// What compare_start() runs.
void show_first_frame();

// These two need a GPU. The first is the slowest of 20 edits; `mistake` is a kernel of the example "mistakes".
Comparison compare_typing();
Comparison compare_recovery(const char* mistake);

// From pressing Run to the checked result, against the same on one core; and a larger product of matrices.
std::vector<Comparison> compare_examples_on_cpu(Processor& cpu);

// After one call to warm up.
double median_seconds(Processor& processor, const std::function<void()>& work);
// In milliseconds.
struct FrameTimes {
  double median = 0;
  double slow = 0;  // that 99% are within
};
FrameTimes time_frames(int frames, const std::function<void(int)>& work);

}  // namespace phasor::cli
