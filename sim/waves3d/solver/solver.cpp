#include "sim/waves3d/solver/solver.h"

#include "sim/core/errors.h"
#include "sim/waves/grid/edges.h"
#include "sim/waves3d/grid/nodes.h"
#include "sim/waves3d/solver/cpu_step.h"

namespace phasor::waves3d {
namespace {

constexpr std::array kFields{Field::magnetic, Field::electric};

Index memory_size(const Grid& grid, int axis) {
  return grid.cells() / grid.axes[axis].total * 2 * grid.axes[axis].layer;
}

// The loss grows as the cube of the depth. The shift turns it into length for waves that are slower than any that is
// sent, which lets a near field die away.
waves::Stretch thin_stretch(double depth, double courant, double lowest) {
  const double loss = 2.6 * courant * std::pow(depth, 3);
  const double shift = lowest * (0.25 * (1 - depth) + 0.01);
  const double decay = std::exp(-loss - shift);
  return {.decay = decay, .inflow = (decay - 1) * loss / (loss + shift)};
}

}  // namespace

Solver::Solver(Processor& processor, const Grid& grid, Method method)
    : processor_(processor), grid_(grid), method_(method), wires_start_(6 * grid.cells()) {
  for (const int a : kAxes) wires_start_ += 4 * memory_size(grid, a);
  for (const Field field : kFields) {
    HalfStep& step = steps_.at(static_cast<std::size_t>(field));
    step.cells = grid.cells();
    for (const int a : kAxes) {
      step.total[a] = grid.axes[a].total;
      step.courant[a] = static_cast<float>(grid.courant(a));
      step.reach[a] = (field == Field::magnetic ? 1 : -1) * static_cast<std::ptrdiff_t>(grid.stride(a));
      step.layers[a].depth = grid.axes[a].layer;
      step.layers[a].high = grid.axes[a].total - 1 - grid.axes[a].layer;
    }
  }
  state_.reset(wires_start_);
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
  const auto or_null = [](const Buffer<float>& plane) { return plane.size() > 0 ? plane.data() : nullptr; };
  electric.gains = or_null(electric_gains_);
  electric.keeps = or_null(keeps_);
  magnetic.gains = or_null(magnetic_gains_);
  float* memory = state_.data() + 6 * electric.cells;
  for (HalfStep& step : steps_) {
    for (const int a : kAxes) {
      for (float*& own : step.layers[a].memory) own = std::exchange(memory, memory + memory_size(grid_, a));
    }
  }
}

void Solver::copy_layers(Buffer<float>& to, const std::vector<float>& from, std::pair<int, int> layers) const {
  if (to.size() != from.size()) return to.assign(from);
  const std::size_t plane = grid_.stride(2);
  for (std::size_t part = 0; part < from.size(); part += grid_.cells()) {
    const std::size_t start = part + layers.first * plane;
    to.write(start, std::span(from).subspan(start, (layers.second - layers.first) * plane));
  }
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
    }
  }
  pole_sites_.assign(sites);
  poles_.assign(poles);
  return size;
}

void Solver::update(const Medium& medium, std::pair<int, int> layers, const WireUpdate& wires, bool are_wires_new) {
  add_coupling_.add(state_.data(), state_.data(), -1);
  copy_layers(electric_gains_, medium.electric_gains(), layers);
  copy_layers(magnetic_gains_, medium.magnetic_gains(), layers);
  copy_layers(keeps_, medium.keeps(), layers);
  const Index nodes_start = wires_start_ + wires.size;
  NodeUpdate nodes = node_update(medium, nodes_start);
  const std::size_t size = std::size_t{nodes_start} + nodes.size + update_poles(medium, nodes_start + nodes.size);
  if (size > std::numeric_limits<Index>::max())
    throw TooLarge("these materials need too much memory; use a larger domain.cell");
  // It grows with room to spare, since a drag changes its size at every frame.
  const std::size_t kept = are_wires_new ? wires_start_ : nodes_start;
  if (size > state_.size()) {
    Buffer<float> larger(processor_, size + (size - wires_start_) / 4);
    processor_.copy(larger.data(), state_.data(), kept * sizeof(float));
    processor_.finish();
    state_ = std::move(larger);
  } else if (kept < state_.size()) {
    processor_.zero(state_.data() + kept, (state_.size() - kept) * sizeof(float));
  }
  point_at_state();
  for_each_listed(processor_,
                  AddFields{state_.data(), state_.data(), electric_gains_.size(), 0, electric_gains_.data()});
  nodes.apply_currents.insert(nodes.apply_currents.end(), wires.with_electric.begin(), wires.with_electric.end());
  wire_currents_.assign(wires.with_magnetic);
  find_currents_.assign(std::move(nodes.find_currents));
  keep_currents_.assign(std::move(nodes.keep_currents));
  apply_currents_.assign(std::move(nodes.apply_currents));
  find_coupling_.assign(std::move(nodes.find_coupling));
  add_coupling_.assign(std::move(nodes.add_coupling));
  find_coupling_.set(state_.data(), state_.data());
  add_coupling_.add(state_.data(), state_.data());
}

void Solver::connect(Feeds feeds) {
  magnetic_feeds_.assign(std::move(feeds.with_magnetic));
  electric_feeds_.assign(std::move(feeds.with_electric));
}

void Solver::half_step(Field field) {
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
  if (method_ == Method::fast && !processor_.is_cuda()) return step_on_cpu(step, processor_.threads());
  for_each(processor_, step.total[0] * (step.total[1] - 2), step.total[2] - 2, TextbookStep{step});
}

void Solver::step(const float* drive) {
  float* state = state_.data();
  half_step(Field::magnetic);
  wire_currents_.add(state, state);
  magnetic_feeds_.add(drive, state);
  find_currents_.set(state, state);
  keep_currents_.set(state, state);

  add_coupling_.add(state, state, -1);
  half_step(Field::electric);
  electric_feeds_.add(drive, state);
  apply_currents_.add(state, state);
  for_each_listed(processor_, StepPoles{pole_sites_.data(), poles_.data(), pole_sites_.size(), state});
  find_coupling_.set(state, state);
  add_coupling_.add(state, state);
}

}  // namespace phasor::waves3d
