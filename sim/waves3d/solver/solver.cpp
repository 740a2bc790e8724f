#include "sim/waves3d/solver/solver.h"

#include "sim/core/errors.h"
#include "sim/waves/grid/edges.h"
#include "sim/waves3d/solver/upload.h"

namespace phasor::waves3d {
namespace {

constexpr std::array kFields{Field::magnetic, Field::electric};

Index memory_size(const Grid& grid, int axis) {
  return grid.cells() / (axis == 0 ? grid.pitch : grid.axes[axis].total) * 2 * grid.axes[axis].layer;
}

// The loss grows as the cube of the depth. The shift turns it into length for waves that are slower than any that is
// sent, which lets a near field die away.
waves::Stretch thin_stretch(double depth, double courant, double lowest) {
  const double loss = 2.6 * courant * std::pow(depth, 3);
  const double shift = lowest * (0.25 * (1 - depth) + 0.01);
  const double decay = std::exp(-loss - shift);
  return {.decay = decay, .inflow = (decay - 1) * loss / (loss + shift)};
}

// H's update reads the E past the last cell, and E's reads the H before the first.
Terms ghost_terms(const Grid& grid, Field updated) {
  const Field field = updated == Field::magnetic ? Field::electric : Field::magnetic;
  Terms terms;
  for (const int a : kAxes) {
    const int u = (a + 1) % 3;
    const int v = (a + 2) % 3;
    Cell at{};
    at[a] = updated == Field::magnetic ? grid.axes[a].total - 1 : 0;
    for (at[u] = 1; at[u] < grid.axes[u].total - 1 && grid.axes[a].periodic(); ++at[u]) {
      for (at[v] = 1; at[v] < grid.axes[v].total - 1; ++at[v]) {
        for (const int part : {u, v}) {
          const Tap tap = tap_at(grid, field, part, at);
          add_term(terms, tap.source + (at[a] - grid.axes[a].wrap(at[a])) * grid.stride(a), tap.source, 1, tap.turn);
        }
      }
    }
  }
  return terms;
}

}  // namespace

Solver::Solver(Processor& processor, const Grid& grid, Method method, int multiprocessors)
    : processor_(processor),
      grid_(grid),
      method_(method),
      multiprocessors_(multiprocessors),
      wires_start_(6 * grid.cells()) {
  if (method == Method::fast && !processor.is_cuda()) cpu_sweep_.emplace(grid, processor.threads());
  for (const int a : kAxes) wires_start_ += 4 * memory_size(grid, a);
  for (const Field field : kFields) {
    HalfStep& step = steps_.at(static_cast<std::size_t>(field));
    step.pitch = grid.pitch;
    step.cells = grid.cells();
    for (const int a : kAxes) {
      step.total[a] = grid.axes[a].total;
      step.courant[a] = static_cast<float>(grid.courant(a));
      step.reach[a] = (field == Field::magnetic ? 1 : -1) * static_cast<std::ptrdiff_t>(grid.stride(a));
      step.layers[a].depth = grid.axes[a].layer;
      step.layers[a].high = grid.axes[a].total - 1 - grid.axes[a].layer;
    }
  }
}

void Solver::tune_edges(std::pair<double, double> band) {
  const waves::EdgeTuning tuning{kTwoPi * band.first * grid_.dt, kTwoPi * band.second * grid_.dt};
  for (const Field field : kFields) {
    for (const int a : kAxes) {
      LayerView& layer = steps_.at(static_cast<std::size_t>(field)).layers[a];
      for (int slot = 0; slot < 2 * layer.depth; ++slot) {
        const double place = layer.cell(slot) + (field == Field::magnetic ? 0.5 : 0);
        const double depth = std::max(1 + layer.depth - place, place - layer.high) / layer.depth;
        const waves::Stretch stretch =
            layer.depth == Axis::kLayerCells
                ? thin_stretch(depth, grid_.courant(a), tuning.lowest)
                : channel_stretch(depth, waves::Axis::channel_loss(grid_.courant(a), depth), tuning,
                                  field == Field::magnetic ? waves::kFacePhase : waves::kCentrePhase);
        layer.decay[slot] = static_cast<float>(stretch.decay);
        layer.inflow[slot] = static_cast<float>(stretch.inflow);
        layer.direct[slot] = static_cast<float>(stretch.scale - 1);
      }
    }
  }
}

void Solver::point_at_state() {
  auto& [magnetic, electric] = steps_;
  electric.field = state_.data();
  magnetic.field = state_.data() + 3 * electric.cells;
  electric.other = magnetic.field;
  magnetic.other = electric.field;
  float* memory = state_.data() + 6 * electric.cells;
  for (const int a : kAxes) {
    for (HalfStep& step : steps_) {
      for (float*& own : step.layers[a].memory) own = std::exchange(memory, memory + memory_size(grid_, a));
    }
  }
}

const float* Solver::shared(const std::vector<float>& values, Buffer<float>& on_gpu, const CellBox& changed) {
  if (!processor_.is_cuda()) return values.empty() ? nullptr : values.data();
  values.empty() ? on_gpu.resize(0) : upload(processor_, grid_, values, changed, on_gpu, uploaded_);
  return on_gpu.data();
}

Index Solver::update_poles(const Medium& medium, Index first) {
  std::vector<StepPoles::Site> sites;
  std::vector<waves::PoleStep> poles;
  Index size = 0;
  for (const Medium::Layer& layer : medium.layers()) {
    for (const auto& [field, recipe] : layer.dispersive) {
      const std::vector<waves::PoleStep>& own = recipe.poles;
      if (poles.size() < own.size() || !std::equal(own.rbegin(), own.rend(), poles.rbegin()))
        poles.insert(poles.end(), own.begin(), own.end());
      sites.push_back(
          {field, first + size, static_cast<int>(poles.size() - own.size()), recipe.pole_slots(), recipe.response});
      size += 1 + recipe.pole_slots();
      if (touched_) touched_->add(field);
    }
  }
  pole_sites_.assign(sites);
  poles_.assign(poles);
  return size;
}

// It grows with room to spare, since a drag changes its size at every frame.
void Solver::make_room(std::size_t size, std::size_t kept) {
  const std::size_t old = copy_size();
  if (size <= old) {
    for (int copy = 0; copy < copies() && kept < old; ++copy)
      processor_.zero(state_.data() + copy * old + kept, (old - kept) * sizeof(float));
    return;
  }
  size += (size - wires_start_) / 4;
  if (size * copies() > std::numeric_limits<Index>::max())
    throw TooLarge("these materials need too much memory; use a larger domain.cell");
  Buffer<float> larger(processor_, size * copies());
  for (int copy = 0; copy < copies() && old > 0; ++copy)
    processor_.copy(larger.data() + copy * size, state_.data() + copy * old, kept * sizeof(float));
  processor_.finish();
  state_ = std::move(larger);
}

Terms Solver::stepping(Terms terms) const {
  return copies() == 1 ? std::move(terms) : in_real_numbers(terms, copy_size(), copy_size());
}

Terms Solver::reading(Terms terms) const {
  return copies() == 1 ? std::move(terms) : in_real_numbers(terms, copy_size(), 0);
}

std::vector<float> Solver::read_imaginary(std::size_t first, std::size_t count) const {
  return state_.read(copy_size() + first, copies() == 1 ? 0 : count);
}

void Solver::assign(Sums& sums, Terms terms) {
  if (touched_) {
    touched_->add(terms, &Term::source);
    touched_->add(terms, &Term::target);
  }
  sums.assign(stepping(std::move(terms)));
}

void Solver::update(const Medium& medium, const CellBox& changed, const WireUpdate& wires, bool are_wires_new,
                    Care care) {
  add_coupling_.add(state_.data(), state_.data(), -1);
  auto& [magnetic, electric] = steps_;
  electric.gains = shared(medium.electric_gains(), electric_gains_, changed);
  electric.keeps = shared(medium.keeps(), keeps_, changed);
  magnetic.gains = shared(medium.magnetic_gains(), magnetic_gains_, changed);
  if constexpr (kCudaBuilt) {
    const int media = 1 + (electric.keeps ? 1 : 0) + (magnetic.gains ? 1 : 0);
    if (method_ == Method::fast && processor_.is_cuda() && std::exchange(swept_media_, media) != media)
      gpu_sweep_ = GpuSweep::make(processor_, grid_, media, multiprocessors_);
  }
  // A drag has no time to plan pairs.
  if (gpu_sweep_ && care == Care::full) touched_.emplace(6 * grid_.cells());
  const Index nodes_start = wires_start_ + wires.size;
  NodeUpdate nodes = node_update(medium, nodes_start, care);
  const std::size_t old_size = state_.size();
  make_room(std::size_t{nodes_start} + nodes.size + update_poles(medium, nodes_start + nodes.size),
            are_wires_new ? wires_start_ : nodes_start);
  point_at_state();
  if (cpu_sweep_) cpu_sweep_->find_likes(magnetic, electric, {changed.low[2], changed.high[2]});
  if constexpr (kCudaBuilt) {
    if (gpu_sweep_) gpu_sweep_->take(steps_);
  }
  for (int copy = 0; copy < copies(); ++copy) {
    float* field = view(Field::electric, copy).field;
    for_each_listed(processor_, AddFields{field, field, 3 * electric.cells, 0, electric.gains});
  }
  Terms after = std::move(nodes.remove_coupling);
  after.insert(after.end(), nodes.apply_currents.begin(), nodes.apply_currents.end());
  after.insert(after.end(), wires.with_electric.begin(), wires.with_electric.end());
  assign(after_electric_, std::move(after));
  assign(wire_currents_, wires.with_magnetic);
  assign(find_currents_, std::move(nodes.find_currents));
  assign(keep_currents_, std::move(nodes.keep_currents));
  assign(find_coupling_, std::move(nodes.find_coupling));
  assign(add_coupling_, std::move(nodes.add_coupling));
  for (std::size_t i = 0; i < kFields.size() && grid_.has_bloch_edges() && state_.size() != old_size; ++i)
    bloch_ghosts_[i].assign(stepping(ghost_terms(grid_, kFields[i])));
  find_coupling_.set(state_.data(), state_.data());
  add_coupling_.add(state_.data(), state_.data());
}

void Solver::connect(Feeds feeds, Index table) {
  for (auto [sums, terms] :
       {std::pair(&magnetic_feeds_, &feeds.with_magnetic), {&electric_feeds_, &feeds.with_electric}}) {
    if (touched_) touched_->add(*terms, &Term::target);
    sums->assign(copies() == 1 ? std::move(*terms) : in_real_numbers(*terms, table, copy_size()));
  }
  drive_.resize(std::size_t{table} * copies());
}

void Solver::watch(const Terms& terms) {
  if (!touched_) return;
  touched_->add(terms, &Term::source);
  if constexpr (kCudaBuilt) gpu_sweep_->plan_pairs(*touched_);
  touched_.reset();
}

HalfStep Solver::view(Field field, int copy) const {
  HalfStep step = view(field);
  const std::size_t shift = std::size_t{copy_size()} * copy;
  step.field += shift;
  step.other += shift;
  for (LayerView& layer : step.layers) {
    for (float*& memory : layer.memory) memory += shift;
  }
  return step;
}

void Solver::fill_ghosts(Field field) {
  if (grid_.has_bloch_edges())
    return bloch_ghosts_.at(static_cast<std::size_t>(field)).set(state_.data(), state_.data());
  const HalfStep& step = view(field);
  const bool looks_ahead = field == Field::magnetic;
  for (const int a : kAxes) {
    if (!grid_.axes[a].periodic()) continue;
    const int u = a == 0 ? 1 : 0;
    const int v = a == 2 ? 1 : 2;
    const std::size_t stride = grid_.stride(a);
    const std::size_t last = step.total[a] - 1;
    for_each(processor_, step.total[u], step.total[v],
             CopyGhosts{view(looks_ahead ? Field::electric : Field::magnetic).field,
                        step.cells,
                        {grid_.stride(u), grid_.stride(v)},
                        (looks_ahead ? 1 : last - 1) * stride,
                        (looks_ahead ? last : 0) * stride});
  }
}

void Solver::step_on_gpu([[maybe_unused]] bool may_lag) {
  if constexpr (kCudaBuilt) {
    const bool was_lagging = std::exchange(is_lagging_, !is_lagging_ && may_lag && gpu_sweep_->can_pair());
    if (is_lagging_) return gpu_sweep_->begin_pair();
    was_lagging ? gpu_sweep_->end_pair() : gpu_sweep_->step();
    // For the pictures, which take the curl of H.
    fill_ghosts(Field::electric);
  }
}

void Solver::step_fields(bool may_lag) {
  if (gpu_sweep_) return step_on_gpu(may_lag);
  if (cpu_sweep_ && std::ranges::none_of(grid_.axes, &Axis::periodic))
    return cpu_sweep_->step(view(Field::magnetic), view(Field::electric));
  for (const Field field : kFields) {
    fill_ghosts(field);
    for (int copy = 0; copy < copies(); ++copy) {
      const HalfStep step = view(field, copy);
      cpu_sweep_ ? cpu_sweep_->step(step)
                 : for_each(processor_, step.pitch * (step.total[1] - 2), step.total[2] - 2, TextbookStep{step});
    }
  }
}

// Nothing comes between the two halves of the Yee update, so that one pass can do both.
void Solver::step(std::span<const float> table, bool may_lag) {
  drive_.write(0, table);
  if (copies() == 2) {
    // The imaginary part of a·b is the real part of a·(−ib).
    std::vector<float> turned;
    for (std::size_t i = 0; i < table.size(); i += 2) turned.insert(turned.end(), {table[i + 1], -table[i]});
    drive_.write(table.size(), turned);
  }
  float* state = state_.data();
  wire_currents_.add(state, state);
  magnetic_feeds_.add(drive_.data(), state);
  find_currents_.set(state, state);
  keep_currents_.set(state, state);

  step_fields(may_lag);

  electric_feeds_.add(drive_.data(), state);
  after_electric_.add(state, state);
  for (std::size_t start = 0; start < state_.size(); start += copy_size())
    for_each_listed(processor_, StepPoles{pole_sites_.data(), poles_.data(), pole_sites_.size(), state + start});
  find_coupling_.set(state, state);
  add_coupling_.add(state, state);
}

}  // namespace phasor::waves3d
