#include "sim/lab/traffic.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace phasor::lab {
namespace {

// How many different pieces of 2^shift bytes the lanes start in.
int pieces_in(const Request& request, int shift) {
  std::array<std::int64_t, kWarp> pieces;  // NOLINT(*-member-init)
  auto end = pieces.begin();
  bool rising = true;
  for (Mask lanes = request.lanes; lanes != 0; lanes &= lanes - 1) {
    const std::int64_t piece = request.offsets[std::countr_zero(lanes)] >> shift;
    if (end != pieces.begin() && piece == end[-1]) continue;
    rising = rising && (end == pieces.begin() || piece > end[-1]);
    if (rising || std::find(pieces.begin(), end, piece) == end) *end++ = piece;
  }
  return static_cast<int>(end - pieces.begin());
}

// A pass takes one word from each bank, and gives it to all the lanes that want it.
int passes_for(const Request& request, Mask lanes) {
  const int shift = std::countr_zero(static_cast<unsigned>(std::max(request.bytes, kBankBytes)));
  const std::int64_t across = kBanks * kBankBytes >> shift;
  std::array<std::array<std::int64_t, kWarp>, kBanks> words;  // NOLINT(*-member-init)
  std::array<std::uint8_t, kBanks> counts{};
  int most = 0;
  for (; lanes != 0; lanes &= lanes - 1) {
    const std::int64_t word = request.offsets[std::countr_zero(lanes)] >> shift;
    const std::int64_t bank = word & (across - 1);
    const int count = counts[bank];
    int place = 0;
    while (place < count && words[bank][place] != word) ++place;
    if (place < count) continue;
    words[bank][counts[bank]++] = word;
    most = std::max(most, place + 1);
  }
  return most;
}

// Each lane wants the same as its neighbour at this distance, unless that is idle.
bool goes_in_pairs(const Request& request, int distance) {
  for (int lane = 0; lane < kWarp; ++lane) {
    const Mask both = 1U << lane | 1U << (lane ^ distance);
    if ((request.lanes & both) == both && request.offsets[lane] != request.offsets[lane ^ distance]) return false;
  }
  return true;
}

}  // namespace

Cost sectors_of(const Request& request) {
  const int values = pieces_in(request, std::countr_zero(static_cast<unsigned>(request.bytes)));
  return {pieces_in(request, std::countr_zero(unsigned{kSectorBytes})),
          (values * request.bytes + kSectorBytes - 1) / kSectorBytes};
}

// Values of 8 bytes are served half a warp at a time, and those of 16 a quarter; or twice that, to lanes in pairs.
Cost passes_of(const Request& request) {
  int together = kWarp * kBankBytes / std::max(request.bytes, kBankBytes);
  if (together < kWarp && (goes_in_pairs(request, 1) || goes_in_pairs(request, 2))) together *= 2;
  Cost cost;
  for (int first = 0; first < kWarp; first += together) {
    const int passes = passes_for(request, request.lanes & (~Mask{0} >> (kWarp - together) << first));
    cost.actual += passes;
    cost.least += std::min(passes, 1);
  }
  return cost;
}

// Of equals the earliest is kept, so that the example is the same however the blocks were shared out.
void Requests::add(const Requests& other) {
  const auto rank = [](const Example& each) { return std::pair(each.cost.least - each.cost.actual, each.block); };
  if (other.count > 0 && (count == 0 || rank(other.worst) < rank(worst))) worst = other.worst;
  count += other.count;
  actual += other.actual;
  least += other.least;
}

void Branches::add(const Branches& other) {
  if (other.divergent > 0 && (divergent == 0 || other.first.block < first.block)) first = other.first;
  count += other.count;
  divergent += other.divergent;
}

void LineTraffic::add(const LineTraffic& other) {
  instructions += other.instructions;
  lanes += other.lanes;
  atomics += other.atomics;
  global.add(other.global);
  shared.add(other.shared);
  branches.add(other.branches);
}

}  // namespace phasor::lab
