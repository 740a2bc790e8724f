#include "sim/lab/cpu/shadow.h"

#include <algorithm>

namespace phasor::lab::cpu {

Shadow::Shadow(std::size_t bytes, int grain)
    : shift_(std::countr_zero(static_cast<unsigned>(grain))),
      cells_((bytes >> shift_) + 1),
      stamps_(static_cast<Bits*>(std::calloc(3 * cells_, sizeof(Bits))), &std::free) {
  if (!stamps_) throw std::bad_alloc();
}

void Shadow::clear() {
  if (has_writes.exchange(false)) std::fill_n(stamps_.get(), cells_, 0);
  if (has_others.exchange(false)) std::fill_n(stamps_.get() + cells_, 2 * cells_, 0);
}

}  // namespace phasor::lab::cpu
