#pragma once

#include "sim/waves3d/solver/cuda/layers.cuh"
#include "sim/waves3d/solver/cuda/patches.cuh"
#include "sim/waves3d/solver/cuda/schedule.cuh"

// One thread's part in a pass, which takes up to two steps with one trip through the memory. At each turn it takes a
// plane and steps it, then gives the plane below its second step, and writes that where it came from. Neighbours along
// x come by shuffle, along y through shared memory, and along z from the turn before.
//
// All that a turn needs is copied into shared memory during the one before. The first cache answers in order, so even a
// load that hits it, or a spilled register, would wait for those copies.
namespace phasor::waves3d {

struct SharedHead {
  Stretches stretches;
  Schedule schedule;
};
static_assert(sizeof(SharedHead) <= SharedLayout::kHead * sizeof(float4));

// Few planes are in the layers across z, so their memories make do with local memory: by turn, and then by array.
using MemoriesAcrossZ = std::array<std::array<float4, 4>, 2>;

// A plain pass has gains for E and no more, and along x it has no period and no tile with a deep layer.
template <int kSteps, Depth kDepth>
class Column {
  static constexpr bool kIsPlain = kDepth != Depth::any;

 public:
  PHASOR_DEVICE Column(const BlockedPass& pass, const Place& at, float4* shared, MemoriesAcrossZ& z_memories)
      : pass_(pass),
        at_(at),
        row_(at.y * pass.halves[0].pitch),
        media_(kIsPlain ? 1 : pass.tiling.media),
        layout_(pass.tiling, media_),
        head_(*reinterpret_cast<SharedHead*>(shared)),
        own_(shared + (SharedLayout::kHead + at.warp * layout_.of_warp + at.lane)),
        x_layer_(pass, at, shared + layout_.x_start),
        y_layer_(pass, at, shared + layout_.y_start),
        patches_(pass, at.lane, shared + layout_.patch_start),
        z_memories_(z_memories) {
    const int to_next_warp = layout_.of_warp - kRowLanes;
    const bool is_upper = at.lane >= kRowLanes;
    next_row_[0] = own_ + (is_upper ? (at.warp + 1 < pass.tiling.warps ? to_next_warp : 0) : kRowLanes);
    next_row_[1] = own_ - (is_upper ? kRowLanes : (at.warp > 0 ? to_next_warp : 0));
    for (int i = 0; i < layout_.of_warp; i += kLanes) own_[i] = {};
    fill(head_.stretches, pass);
    head_.schedule.start(pass, at);
    wait_for_copies();
    __syncthreads();
  }

  PHASOR_DEVICE void run() {
    Schedule& schedule = head_.schedule;
    if (!__any_sync(kAllLanes, at_.is_active)) return stand_by();
    const Quads start = at_.load<3>(schedule[0].planes[kFieldGroup], row_);
    // The other parts of E wait in the rims, which spares their registers.
    Quad electric_y = start[1];
    Quad held_electric_y{};  // of the plane below, after one step
    Quads held_magnetic{};
    Level second{.ring = 2};
    Level first = ask_for(0, {.ring = 2});
    show<Field::magnetic>(0, start);
    wait_for_copies();
    meet();
#pragma unroll 1
    for (int turn = 0; turn < at_.turns; ++turn) {
      take_z_memories(first, turn);
      const Quads above = quads_at(kArriving);
      Quads magnetic = quads_at(kArriving + 3);
      const Level next = turn + 1 < at_.turns ? ask_for(turn + 1, first) : Level();
      schedule.ask_ahead(at_, turn);
      Quads electric = shown(0, electric_y);
      update<Field::magnetic>(0, magnetic, electric, above, first, turn);
      show<Field::electric>(0, magnetic);
      meet();
      show<Field::magnetic>(0, above);
      prefetch(turn + 2);
      update<Field::electric>(0, electric, magnetic, held_magnetic, first, turn);
      Quads held_electric = shown(1, held_electric_y);  // NOLINT(misc-const-correctness): a second step changes it
      if constexpr (kSteps == 2) {
        // H is patched a turn late, since the first step of the plane above needs it as it was.
        patches_.apply(schedule[turn].patch_spans[at_.warp], turn, electric, held_magnetic);
        update<Field::magnetic>(1, held_magnetic, held_electric, electric, second, turn + 1);
        show<Field::electric>(1, held_magnetic);
      }
      end_reading(turn, next.z_slot);
      show<Field::magnetic>(1, electric);
      if constexpr (kSteps == 2) {
        const Quads lowest = exchange_lowest(held_magnetic);
        update<Field::electric>(1, held_electric, held_magnetic, lowest, second, turn + 1);
      }
      if (turn > kHalo) write(turn - 1, held_electric, held_magnetic, second);

      held_magnetic = magnetic;
      held_electric_y = electric[1];
      electric_y = above[1];
      second = first;
      first = next;
    }
  }

 private:
  // A warp's shared memory, in quads for each lane.
  static constexpr int kArriving = 0;
  static constexpr int kRims = 6;     // parts x and z for the next row: by step, and by the field that is updated
  static constexpr int kLowest = 14;  // parts x and y of the last turn's H, after two steps
  static constexpr int kMedia = 16;   // by place in their ring, by medium, and by part

  // The plane that a step is at.
  struct Level {
    int ring = 0;
    int media_ring = 0;  // which moves on only where they change
    int z_slot = -1;
  };

  // A warp with no cells only meets the others, and may have the schedule to keep.
  PHASOR_DEVICE void stand_by() {
    meet();
#pragma unroll 1
    for (int turn = 0; turn < at_.turns; ++turn) {
      head_.schedule.ask_ahead(at_, turn);
      meet();
      end_reading(turn, head_.schedule[turn + 1].planes[kFieldGroup].z_slot);
    }
  }

  // After this, the plane below this turn's may be written. The next one's memories across z have yet to be read.
  PHASOR_DEVICE void end_reading(int turn, int next_z_slot) {
    wait_for_copies();
    head_.schedule.wait_for(pass_, at_, turn - 1);
    meet();
    head_.schedule.announce(pass_, at_, next_z_slot < 0 ? turn + 1 : turn);
  }

  // As __syncthreads(), but whole warps may come to it from different places.
  static PHASOR_DEVICE void meet() { __barrier_sync(0); }
  static PHASOR_DEVICE int uniform(int value) { return __shfl_sync(kAllLanes, value, 0); }
  static PHASOR_DEVICE int after(int ring) { return ring == SharedLayout::kRing - 1 ? 0 : ring + 1; }
  static PHASOR_DEVICE void wait_for_copies() {
    __pipeline_commit();
    __pipeline_wait_prior(0);
  }
  static constexpr int rim(int step, Field updated) {
    return (kRims + 4 * step + 2 * static_cast<int>(updated)) * kLanes;
  }

  [[nodiscard]] PHASOR_DEVICE Quads quads_at(int first) const {
    const float4* own = own_ + first * kLanes;
    return {unpacked(own[0]), unpacked(own[kLanes]), unpacked(own[2 * kLanes])};
  }

  // Where that one of BlockedPass::media() is kept.
  [[nodiscard]] PHASOR_DEVICE int medium_start(int number, int ring) const {
    return kMedia + 3 * (ring * media_ + (number == 2 ? media_ - 1 : number));
  }
  [[nodiscard]] PHASOR_DEVICE bool has_medium(int number) const {
    return number == 0 || (!kIsPlain && pass_.media()[number]);
  }
  [[nodiscard]] PHASOR_DEVICE Quads medium(int number, Level level) const {
    constexpr Quad kOnes{1, 1, 1, 1};
    return has_medium(number) ? quads_at(medium_start(number, level.media_ring)) : Quads{kOnes, kOnes, kOnes};
  }

  // A turn takes all of its plane but E, and the E above that.
  PHASOR_DEVICE Level ask_for(int turn, Level last) const {
    const Turn& entry = head_.schedule[turn];
    Planes own = entry.planes[kFieldGroup];
    const Planes upper = head_.schedule[turn + 1].planes[kFieldGroup];
    const int changed = uniform(entry.changes[at_.warp]);
    const Level level{after(last.ring), changed < 0 ? last.media_ring : after(last.media_ring), uniform(own.z_slot)};
    own.first = array_of(own, 3);
    x_layer_.copy(entry.planes, level.ring);
    y_layer_.copy(entry.planes, level.ring);
#pragma unroll
    for (int number = 0; number < 3; ++number) {
      if (changed >= 0 && has_medium(number))
        at_.copy<3>(medium_planes(pass_, number, changed), row_, own_ + medium_start(number, level.media_ring) * kLanes,
                    kLanes);
    }
    if constexpr (kSteps == 2) patches_.ask_for(entry.patch_spans[at_.warp], turn);
    at_.copy<3>(upper, row_, own_ + kArriving * kLanes, kLanes);
    at_.copy<3>(own, row_, own_ + (kArriving + 3) * kLanes, kLanes);
    return level;
  }

  // A turn before ask_for(), so that the memory is never idle, and the copies are quick.
  PHASOR_DEVICE void prefetch(int turn) const {
    if (turn >= at_.turns) return;
    const Turn& entry = head_.schedule[turn];
    // The first six lanes of a row ask for E.
    const Planes planes = head_.schedule[at_.lane % kRowLanes < 6 ? turn + 1 : turn].planes[kFieldGroup];
    at_.prefetch(planes, 0, 6, row_);
    if (entry.planes[kFieldGroup].z_slot >= 0) at_.prefetch(entry.planes[2], 0, 4, row_);
  }

  PHASOR_DEVICE void take_z_memories(Level level, int turn) {
    if (level.z_slot < 0) return;
    const std::array quads = at_.load<4>(head_.schedule[turn].planes[2], row_);
#pragma unroll
    for (int n = 0; n < 4; ++n) z_memories_[turn & 1][n] = packed(quads[n]);
  }

  PHASOR_DEVICE void write(int turn, const Quads& electric, const Quads& magnetic, Level level) const {
    const PlaneSet& set = head_.schedule[turn].planes;
    if (at_.is_owned) {
      const Planes planes = set[kFieldGroup];
#pragma unroll
      for (int n = 0; n < 6; ++n)
        store(array_of(planes, n, row_ + at_.x), packed((n < 3 ? electric : magnetic)[n % 3]));
    }
    x_layer_.store(set, level.ring);
    y_layer_.store(set, level.ring);
    if (level.z_slot < 0 || !at_.is_owned) return;
    const Planes planes = set[2];
#pragma unroll
    for (int n = 0; n < 4; ++n) store(array_of(planes, n, row_ + at_.x), z_memories_[turn & 1][n]);
  }

  template <Field kUpdated>
  PHASOR_DEVICE void show(int step, const Quads& other) {
    own_[rim(step, kUpdated)] = packed(other[0]);
    own_[rim(step, kUpdated) + kLanes] = packed(other[2]);
  }

  PHASOR_DEVICE Quads exchange_lowest(const Quads& magnetic) {
    Quads last{};
#pragma unroll
    for (int part = 0; part < 2; ++part) {
      last[part] = unpacked(own_[(kLowest + part) * kLanes]);
      own_[(kLowest + part) * kLanes] = packed(magnetic[part]);
    }
    return last;
  }

  [[nodiscard]] PHASOR_DEVICE Quads shown(int step, const Quad& electric_y) const {
    return {unpacked(own_[rim(step, Field::magnetic)]), electric_y,
            unpacked(own_[rim(step, Field::magnetic) + kLanes])};
  }

  template <Field kUpdated>
  PHASOR_DEVICE void update(int step, Quads& field, const Quads& other, const Quads& next_plane, Level level,
                            int turn) {
    constexpr int kField = static_cast<int>(kUpdated);
    constexpr bool kIsElectric = kUpdated == Field::electric;
    constexpr Quad kOnes{1, 1, 1, 1};
    const float4* rim_beside = next_row_[kField] + rim(step, kUpdated);
    Slopes<kUpdated> slope(other, next_plane, rim_beside, pass_.halves[0].courant);
    // No warp reads this rim before the next barrier, and it is shown anew before that.
    float4* scratch = own_ + rim(kIsElectric ? 1 - step : step, Field::electric);
    const Quads gains = medium(kIsElectric ? 0 : 2, level);
    const Quads keeps = kIsElectric ? medium(1, level) : Quads{kOnes, kOnes, kOnes};
    x_layer_.absorb_slopes(slope, head_.stretches, level.ring, scratch);
#pragma unroll
    for (int i = 0; i < 3 * kQuad; ++i) {
      const int part = i / kQuad;
      const int k = i % kQuad;
      const int u = (part + 1) % 3;
      const int v = (part + 2) % 3;
      field[part][k] = stepped(keeps[part][k] * field[part][k], gains[part][k], slope(v, u, k), slope(u, v, k));
    }
    x_layer_.add_to(field, gains, scratch);
    // The layers start afresh, from the other copy of the Courant numbers. Or else the compiler would keep every gain
    // and difference for them, and run out of registers.
    asm volatile("" ::: "memory");
    slope.courant = pass_.halves[1].courant;
    if (y_layer_.is_there()) {
      slope.read_rim(rim_beside);
      y_layer_.absorb_into(field, medium(kIsElectric ? 0 : 2, level), slope, head_.stretches, level.ring);
    }
    if (level.z_slot >= 0) {
      absorb_quads<2>(field, medium(kIsElectric ? 0 : 2, level), slope, head_.stretches[2][kField][level.z_slot],
                      &z_memories_[turn & 1][2 * kField], 1);
    }
  }

  const BlockedPass& pass_;
  const Place& at_;
  int row_;  // where it starts in a plane
  int media_;
  SharedLayout layout_;
  SharedHead& head_;
  float4* own_;
  std::array<const float4*, 2> next_row_{};  // its thread's, by the field that is updated
  LayerAcrossX<kDepth> x_layer_;
  LayerAcrossY y_layer_;
  Patches patches_;
  MemoriesAcrossZ& z_memories_;
};

}  // namespace phasor::waves3d
