#pragma once

#include <vector>

#include "sim/core/buffer.h"
#include "sim/fractal/iterator.h"
#include "sim/picture/basin_colours.h"
#include "sim/picture/fractal_look.h"

namespace phasor::picture {

// A fractal's picture that gets better with each call: coarse if time is short, then full size, then filled in as
// its limit rises, then anti-aliased.
class FractalPicture {
 public:
  static constexpr int kSamples = 16;

  struct Request {
    fractal::FractalScene scene;
    Size size;
    FractalLook look;
    int samples = kSamples;

    bool operator==(const Request&) const = default;
  };

  // Of the picture as it stands.
  struct Tally {
    int limit = 0;
    int undecided = 0;
    int pixels = 0;

    [[nodiscard]] double undecided_share() const { return pixels > 0 ? 1.0 * undecided / pixels : 0; }
    [[nodiscard]] bool is_notable() const { return undecided_share() >= 0.001; }
  };

  // Samples are kept for recolouring while they fit in `kept_bytes`. The first always is.
  explicit FractalPicture(Processor& processor, std::size_t kept_bytes = std::size_t{512} << 20U)
      : processor_(processor), kept_bytes_(kept_bytes) {}

  // Starts over if the view differs; a new look alone colours the kept samples again. `seconds` is the time for a
  // frame.
  void request(const Request& request, double seconds = HUGE_VAL);
  // Works for about this long, or until the first picture of a view. Returns true if the picture changed.
  bool refine(double seconds);
  // One short piece of that work. Returns true if the picture changed.
  bool work();

  [[nodiscard]] bool finished() const { return shrink_ == 1 && summed_ >= request_.samples; }
  [[nodiscard]] double progress() const;
  // How many samples have been iterated, of all views.
  [[nodiscard]] int samples_iterated() const { return samples_iterated_; }
  [[nodiscard]] Tally tally() const { return tally_; }
  // Of the picture as it stands.
  [[nodiscard]] Size size() const { return shown_; }
  void paint(Pixel* pixels) const;
  [[nodiscard]] std::vector<Pixel> pixels() const;

 private:
  struct Sample {
    Buffer<float> smooth;
    Buffer<float> traps;
    Buffer<fractal::Cycle> cycles;
    int count_origin = 0;
  };

  void set_ramp(const Ramp& ramp);
  [[nodiscard]] Size working_size() const;
  [[nodiscard]] int samples_to_keep() const;
  // Where the next sample to be summed is, or will be.
  Sample& next_sample();
  // Returns true when that sample is complete.
  bool iterate();
  // Looks at the first sample, as far as it has come, for what its colours depend on.
  void survey();
  void find_basins(const Sample& sample, const std::vector<float>& values);
  void colour_sample();
  // From a coarse picture to the next finer one.
  void sharpen();
  // Shows a first sample that is still being filled in, if that is better than what stands. Returns true if it has.
  bool preview();

  Processor& processor_;
  std::size_t kept_bytes_;
  fractal::Iterator iterator_{processor_};
  Request request_{};
  std::vector<Sample> samples_;
  Buffer<Colour> shades_{processor_};
  Buffer<float> gathered_{processor_};
  Buffer<fractal::Cycle> gathered_cycles_{processor_};
  Buffer<BasinColours::Known> known_cycles_{processor_};
  BasinColours basins_;
  Buffer<Colour> sums_{processor_};
  Size shown_;
  int shown_samples_ = 0;
  int summed_ = 0;      // of this view and look, at the working size
  int iterated_ = 0;    // of those, and ahead of them, that are kept
  int iterating_ = -1;  // the sample that the iterator is on
  int shrink_ = 1;
  int samples_iterated_ = 0;
  bool blank_ = true;       // nothing of this view has been shown
  bool previewed_ = false;  // the sample that the iterator is on
  Stopwatch since_shown_;   // or since the view was asked for
  Tally tally_;
  int escape_limit_ = 0;  // of the first sample, which is as far as the others go
  float lowest_count_ = 0;
  double seconds_per_pixel_ = 0;
  double colouring_per_pixel_ = 0;
};

}  // namespace phasor::picture
