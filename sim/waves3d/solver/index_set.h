#pragma once

#include <bit>

#include "sim/waves3d/grid/terms.h"

namespace phasor::waves3d {

// Places in the state, with a bit for each. Those past its limit are left out.
class IndexSet {
 public:
  explicit IndexSet(Index limit) : limit_(limit), words_(limit / 64 + 1) {}

  void add(Index index) {
    if (index < limit_) words_[index / 64] |= std::uint64_t{1} << index % 64;
  }
  void add(const Terms& terms, Index Term::* end) {
    for (const Term& term : terms) add(term.*end);
  }
  [[nodiscard]] std::size_t size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  // In rising order.
  [[nodiscard]] std::vector<Index> list() const {
    std::vector<Index> all;
    for (Index i = 0; i < words_.size(); ++i) {
      for (std::uint64_t left = words_[i]; left != 0; left &= left - 1) all.push_back(64 * i + std::countr_zero(left));
    }
    return all;
  }

 private:
  Index limit_;
  std::vector<std::uint64_t> words_;
};

}  // namespace phasor::waves3d
