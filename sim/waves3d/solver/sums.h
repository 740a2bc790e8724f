#pragma once

#include "sim/core/buffer.h"
#include "sim/core/for_each.h"
#include "sim/waves3d/solver/operations.h"

namespace phasor::waves3d {

// For an operation that has a count of entries.
void for_each_listed(Processor& processor, const auto& operation) {
  for_each(processor, static_cast<int>(std::min<std::size_t>(operation.count, kListWidth)),
           static_cast<int>((operation.count + kListWidth - 1) / kListWidth), operation);
}

// Terms in a processor's memory, gathered by their targets. No target may be another's source, and none
// may have a turn.
class Sums {
 public:
  explicit Sums(Processor& processor) : processor_(&processor), rows_(processor), taps_(processor) {}

  void assign(Terms terms) {
    if (!std::ranges::is_sorted(terms, {}, &Term::target)) std::ranges::stable_sort(terms, {}, &Term::target);
    std::vector<AddSums::Row> rows;
    std::vector<AddSums::Tap> taps;
    for (const Term& term : terms) {
      if (rows.empty() || rows.back().target != term.target) rows.push_back({term.target, 0});
      taps.push_back({term.source, term.weight});
      rows.back().end = static_cast<Index>(taps.size());
    }
    rows_.assign(rows);
    taps_.assign(taps);
  }
  void add(const float* from, float* to, float sign = 1) const {
    apply({rows_.data(), taps_.data(), rows_.size(), from, to, true, sign});
  }
  void set(const float* from, float* to) const { apply({rows_.data(), taps_.data(), rows_.size(), from, to, false}); }

 private:
  void apply(const AddSums& sums) const {
    if (!processor_->is_cuda() || taps_.size() < 3 * rows_.size()) return for_each_listed(*processor_, sums);
    if (taps_.size() < 16 * rows_.size()) return for_each_listed(*processor_, AddSumsInBatches<4>{sums});
    for_each_listed(*processor_, AddSumsInBatches<32>{sums});
  }
  Processor* processor_;
  Buffer<AddSums::Row> rows_;
  Buffer<AddSums::Tap> taps_;
};

}  // namespace phasor::waves3d
