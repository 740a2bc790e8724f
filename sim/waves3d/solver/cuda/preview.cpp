#include "sim/waves3d/solver/cuda/preview.h"

#include "sim/waves3d/solver/cuda/moves.h"
#include "sim/waves3d/solver/sums.h"

namespace phasor::waves3d {
namespace {

struct InPiece {
  int piece;
  int place;  // from the start of its halo
};

// For each cell, the pieces whose second step needs it.
std::vector<std::vector<InPiece>> pieces_of_cells(const Pieces& axis) {
  std::vector<std::vector<InPiece>> all(axis.cells + 2);
  for (int piece = 0; piece < axis.count; ++piece) {
    const int first = axis.start(piece) - axis.halo;
    for (int place = axis.start(piece) - 1; place <= axis.start(piece + 1); ++place)
      all[axis.cell_at(place)].push_back({piece, place - first});
  }
  return all;
}

struct Patch {
  int turn;  // in the table by tile and turn
  int thread;
  int bit;
  Index place;
};

std::vector<Patch> patches_for(std::span<const Index> places, const BlockedPass& pass) {
  const Tiling& tiling = pass.tiling;
  const std::array pieces{pieces_of_cells(tiling.axes[0]), pieces_of_cells(tiling.axes[1]),
                          pieces_of_cells(tiling.axes[2])};
  std::vector<Patch> patches;
  for (const Index place : places) {
    const auto [at, part] = FieldPlace(place, pass.halves[0]);
    for (const InPiece& chunk : pieces[2][at[2]]) {
      const int turn = chunk.place + part / 3;
      if (turn == tiling.turns()) continue;
      for (const InPiece& row : pieces[1][at[1]]) {
        for (const InPiece& column : pieces[0][at[0]]) {
          patches.push_back({first_turn_of(tiling, tiling.number({column.piece, row.piece, chunk.piece})) + turn,
                             row.place * kRowLanes + wrapped(column.place / kQuad - 1, kRowLanes),
                             part * kQuad + column.place % kQuad, place});
        }
      }
    }
  }
  return patches;
}

}  // namespace

void Preview::plan(const IndexSet& touched, BlockedPass& pass) {
  const Tiling& tiling = pass.tiling;
  std::vector<Index> places = touched.list();
  std::erase_if(places, [&](Index place) {
    const Cell at = FieldPlace(place, pass.halves[0]).at;
    return !std::ranges::all_of(kAxes, [&](int a) { return tiling.axes[a].holds(at[a]); });
  });
  std::vector<Patch> patches = patches_for(places, pass);
  std::ranges::sort(patches, {}, [](const Patch& each) {
    return (std::int64_t{each.turn} * kMostWarps * kLanes + each.thread) * 32 + each.bit;
  });
  std::vector<ByWarp<PatchSpan>> spans(first_turn_of(tiling, tiling.tiles()));
  std::vector<Index> sources;
  std::vector<std::uint32_t> words;
  for (auto patch = patches.begin(); patch != patches.end();) {
    const int turn = patch->turn;
    const int warp = patch->thread / kLanes;
    const auto start = static_cast<Index>(sources.size());
    sources.resize(start + 2 * kLanes, MoveListed::kNowhere);
    words.resize(start + 2 * kLanes);
    for (; patch != patches.end() && patch->turn == turn && patch->thread / kLanes == warp; ++patch) {
      const std::span header = std::span(words).subspan(start + 2 * (patch->thread % kLanes), 2);
      if (header[0] == 0) header[1] = static_cast<Index>(sources.size()) - start;
      header[0] |= 1U << patch->bit;
      sources.push_back(patch->place);
    }
    while (sources.size() % kQuad != 0) sources.push_back(MoveListed::kNowhere);
    PatchSpan& span = spans[turn][warp];
    span = {start, static_cast<std::uint16_t>((sources.size() - start) / kQuad), 0};
    for (const PatchSpan& earlier : std::span(spans[turn]).first(warp)) span.in_block += earlier.quads;
  }
  places_.assign(places);
  values_.resize(places.size());
  spans_.assign(spans);
  patch_places_.assign(sources);
  patches_.reset(sources.size());
  if (!words.empty()) processor_.copy(patches_.data(), words.data(), std::span(words).size_bytes());
  pass.patch_spans = spans_.data();
  pass.patches = patches_.data();
}

void Preview::lend(const BlockedPass& pass) const {
  for_each_listed(processor_, LookAhead{pass.halves, pass.tiling.axes, places_.data(), places_.size(), values_.data()});
  for_each_listed(processor_, MoveListed{places_.data(), places_.size(), pass.halves[1].field, values_.data(),
                                         MoveRuns::Way::both});
}

void Preview::take_back(const BlockedPass& pass) const {
  for_each_listed(processor_, MoveListed{patch_places_.data(), patch_places_.size(), pass.halves[1].field,
                                         patches_.data(), MoveRuns::Way::out});
  for_each_listed(processor_, MoveListed{places_.data(), places_.size(), pass.halves[1].field, values_.data(),
                                         MoveRuns::Way::back});
}

}  // namespace phasor::waves3d
