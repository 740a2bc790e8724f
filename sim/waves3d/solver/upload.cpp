#include "sim/waves3d/solver/upload.h"

#include <bit>

#include "sim/waves3d/solver/sums.h"

namespace phasor::waves3d {

void upload(Processor& processor, const Grid& grid, const std::vector<float>& values, const CellBox& changed,
            Buffer<float>& copy, Buffer<FillRuns::Run>& spare) {
  if (copy.size() != values.size()) return copy.assign(values);
  const int planes = changed.high[2] - changed.low[2];
  std::vector<std::vector<FillRuns::Run>> found(std::size_t{3} * planes);
  processor.threads().run(3 * planes, [&](int task, int /*worker*/) {
    std::vector<FillRuns::Run> runs;
    for (int y = changed.low[1]; y < changed.high[1]; ++y) {
      Index start = grid.index(Field::electric, task / planes, {changed.low[0], y, changed.low[2] + task % planes});
      for (const Index end = start + changed.high[0] - changed.low[0]; start < end; start += runs.back().count) {
        const std::span rest = std::span(values).subspan(start, end - start);
        const auto other = std::ranges::find_if(rest.subspan(1), [&](float value) { return value != rest[0]; });
        runs.push_back({start, static_cast<Index>(other - rest.begin()), rest[0]});
      }
    }
    found[task] = std::move(runs);
  });
  std::vector<FillRuns::Run> all;
  for (const std::vector<FillRuns::Run>& runs : found) all.insert(all.end(), runs.begin(), runs.end());
  // With room to grow, since a drag would otherwise allocate at most frames.
  spare.resize(std::bit_ceil(all.size()));
  spare.write(0, all);
  for_each_listed(processor, FillRuns{spare.data(), all.size(), copy.data()});
}

}  // namespace phasor::waves3d
