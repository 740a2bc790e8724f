#pragma once

#include "sim/fractal/orbit_pool.h"

namespace phasor::fractal {

// Follows the pixels that the first pass has left, and raises their limit for as long as that decides them.
//
// When a rise decides few, the rest may never end, as in a Siegel disc, or may all end much later, as beside a cusp.
// *Scouts* go ahead to tell which: the further, the fewer of them.
class LongPass {
 public:
  LongPass(Processor& processor, Launcher& launcher) : processor_(processor), launcher_(launcher) {}

  // For the first pass to save its orbits in.
  Slice make_room(int pixels) { return pool_.make_room(std::min(pixels, OrbitPool::kMostOrbits)); }
  // The job has all of the picture's rows, and its list has so many pixels.
  void start(const Job& job, int pixels, bool rises);
  // A short piece of the work.
  void work();

  [[nodiscard]] bool finished() const { return batch_start_ == pixels_; }
  [[nodiscard]] int undecided() const {
    return abandoned_ + pixels_ - batch_start_ - batch_ + (finished() ? 0 : pool_.undecided());
  }
  // The highest so far.
  [[nodiscard]] int limit() const { return highest_limit_; }
  // The highest that was needed for pixels to escape, and not only for them to settle.
  [[nodiscard]] int escape_limit() const { return escape_limit_; }
  // True once every pixel has been taken as far as the limit that it started with.
  [[nodiscard]] bool has_reached_first_limit() const {
    return finished() || (batch_start_ + batch_ == pixels_ && job_.iterations > first_limit_);
  }

 private:
  void start_batch();
  void end_batch();
  void after_stage();
  void send_scouts();
  void after_scouts(Job& job);
  void rise_to(int limit);
  [[nodiscard]] int higher(int limit) const;
  // So few pixels of this batch that they do not show.
  [[nodiscard]] double few() const;
  // Of one orbit, in iterations of z² + c.
  [[nodiscard]] double work_until(int limit) const;
  // Pixels that settle hardly change the picture, so they are not worth any wait.
  [[nodiscard]] bool is_cheap(int limit) const;
  [[nodiscard]] int scouts_until(int limit) const;

  Processor& processor_;
  Launcher& launcher_;
  OrbitPool pool_{processor_, launcher_};
  OrbitPool scouts_{processor_, launcher_};
  Buffer<int> scout_pixels_{processor_};
  Job job_;
  std::optional<Job> scouting_;
  bool rises_ = false;
  int first_limit_ = 0;
  int highest_limit_ = 0;
  int escape_limit_ = 0;
  int pixels_ = 0;
  int batch_start_ = 0;  // more pixels than the pool holds go in batches, each with a limit of its own
  int batch_ = 0;
  int before_stage_ = 0;  // undecided pixels of the batch
  int scouts_before_ = 0;
  int abandoned_ = 0;
};

}  // namespace phasor::fractal
