#include "sim/fractal/orbit_pool.h"

#include <utility>

namespace phasor::fractal {

Slice OrbitPool::make_room(int orbits) {
  saved_.resize(orbits * launcher_.orbit_bytes());
  return {.saved = saved_.data(), .capacity = orbits};
}

void OrbitPool::fill(const int* pixels, int count, bool saved) {
  slice_ = make_room(count);
  slice_.pixels = pixels;
  slice_.resumed = saved;
  for (Buffer<int>* list : {&swept_, &going_, &waiting_}) list->resize(count);
  counts_.reset(3);
  piece_ = PieceSize(launcher_.safe_orbits());
  sweep_ = count;
  next_ = going_count_ = waiting_count_ = escaped_count_ = 0;
}

void OrbitPool::start_sweep(Buffer<int>& list, int& count) {
  std::swap(swept_, list);
  slice_.slots = swept_.data();
  slice_.resumed = true;
  sweep_ = std::exchange(count, 0);
  next_ = 0;
  counts_.write(0, std::array{going_count_, waiting_count_, escaped_count_});
}

void OrbitPool::work(const Job& job) {
  const Stopwatch watch;
  slice_.first = next_;
  slice_.items = std::min(piece_.size(), sweep_ - next_);
  slice_.going = {going_.data(), counts_.data()};
  slice_.waiting = {waiting_.data(), counts_.data() + 1};
  slice_.escaped = {nullptr, counts_.data() + 2};
  launcher_.follow(job, slice_);
  const std::vector<int> counts = counts_.read();
  going_count_ = counts[0];
  waiting_count_ = counts[1];
  escaped_count_ = counts[2];
  next_ += slice_.items;
  piece_.took(slice_.items, watch.seconds());
  if (next_ == sweep_) start_sweep(going_, going_count_);
}

void OrbitPool::thin(int slots) {
  std::vector<int> kept = waiting_slots();
  std::erase_if(kept, [&](int slot) { return slot >= slots; });
  waiting_.write(0, kept);
  waiting_count_ = static_cast<int>(kept.size());
}

void OrbitPool::wake() {
  escaped_count_ = 0;
  start_sweep(waiting_, waiting_count_);
  piece_ = PieceSize(launcher_.safe_orbits());
}

}  // namespace phasor::fractal
