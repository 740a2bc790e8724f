#pragma once

#include "sim/fractal/long_pass.h"

namespace phasor::fractal {

// Iterates pictures in short pieces. A first pass gives every pixel a bounded number of steps, and a long pass follows
// those that are left.
class Iterator {
 public:
  explicit Iterator(Processor& processor) : processor_(processor) {}

  // For a picture with this many rows: enough precision, in the numbers that this card is quickest with.
  Precision quickest_precision(const FractalScene& scene, int rows);

  // Drops any unfinished picture. The job is of this scene, and its outputs must last until it is finished.
  // `found_limit` is what escape_limit() came to for another sample of this view, which saves looking for it again.
  void start(const FractalScene& scene, const Job& job, Precision precision, std::optional<int> found_limit = {});
  // A piece of the work that is short enough for a live window.
  void work();
  // All that is left.
  void finish();

  // True once each pixel has a value, if only that it is undecided.
  [[nodiscard]] bool has_picture() const { return next_row_ == job_.end_row; }
  // True once all of them have been taken to the limit that the scene starts with.
  [[nodiscard]] bool has_reached_first_limit() const {
    return has_picture() && (at_limit_ || long_pass_.has_reached_first_limit());
  }
  [[nodiscard]] bool finished() const { return has_picture() && long_pass_.finished(); }
  [[nodiscard]] double progress() const;
  // These two are of the picture as it stands. Undecided pixels have neither escaped nor been shown to be inside.
  [[nodiscard]] int limit() const { return long_pass_.limit(); }
  [[nodiscard]] int undecided() const { return unfollowed_ + long_pass_.undecided(); }
  [[nodiscard]] int escape_limit() const { return long_pass_.escape_limit(); }
  // Spent on pixels, and not on reference orbits.
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] int count_origin() const { return job_.count_origin; }
  Launcher& launcher() { return launcher_; }

 private:
  // Returns true once pixels can be iterated.
  bool prepare();
  void work_on_first_pass();

  Processor& processor_;
  Launcher launcher_{processor_};
  LongPass long_pass_{processor_, launcher_};
  Buffer<int> undecided_{processor_};
  Buffer<int> undecided_count_{processor_, 1};
  Job job_;
  Slice room_;
  PieceSize rows_;
  bool rises_ = false;
  bool prepared_ = false;
  bool at_limit_ = false;  // after the first pass
  bool count_is_zero_ = true;
  int next_row_ = 0;
  int unfollowed_ = 0;
  double seconds_ = 0;
};

}  // namespace phasor::fractal
