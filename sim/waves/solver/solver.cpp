#include "sim/waves/solver/solver.h"

#include "sim/core/for_each.h"
#include "sim/waves/solver/state_operations.h"

namespace phasor::waves {
namespace {

constexpr int kWidestVector = 16;
constexpr std::size_t kLead = 32;  // floats before each field, so that its first row has a cell on its left

std::unique_ptr<Stepper> make_stepper(Processor& processor, const Grid& grid, Method method) {
  if (method == Method::textbook) return make_textbook_stepper(processor);
  if constexpr (kCudaBuilt) {
    if (processor.is_cuda()) return make_cuda_blocked_stepper(processor);
  }
  return method == Method::blocked && !is_narrow_strip(grid) ? make_cpu_blocked_stepper(processor)
                                                             : make_vector_loop_stepper(processor);
}

std::size_t x_memory_size(const Pass& pass) { return static_cast<std::size_t>(pass.x.slots) * pass.y.total; }
std::size_t y_memory_size(const Pass& pass) { return static_cast<std::size_t>(pass.y.slots) * pass.pitch; }

void add_scaled(Processor& processor, const AddScaled& operation) {
  for_each(processor, AddScaled::kWidth,
           static_cast<int>((operation.count + AddScaled::kWidth - 1) / AddScaled::kWidth), operation);
}

}  // namespace

Solver::Solver(Processor& processor, const Grid& grid, Method method)
    : processor_(processor), grid_(grid), stepper_(make_stepper(processor, grid, method)) {
  pass_.pitch = grid.pitch;
  tune_edges({});
  const std::size_t size = 3 * (kLead + grid.plane_size()) + 2 * (x_memory_size(pass_) + y_memory_size(pass_));
  for (int copy = 0; copy < (stepper_->in_place() ? 1 : 2); ++copy) {
    fields_.emplace_back(processor, size);
    pole_state_.emplace_back(processor);
  }
  for (int plane = 0; plane < kPlanes; ++plane) planes_.emplace_back(processor);
  point_at_state();
}

void Solver::tune_edges(EdgeTuning tuning) {
  if (std::exchange(tuning_, tuning) == tuning) return;
  pass_.x = upload_edges(grid_, grid_.x, tuning, kWidestVector, x_tables_);
  pass_.y = upload_edges(grid_, grid_.y, tuning, 1, y_tables_);
}

std::size_t Solver::field_offset(Component component) const { return kLead + component * (kLead + grid_.plane_size()); }

StateView Solver::state_view(int copy) const {
  float* start = fields_[copy].data();
  StateView state{.poles = pole_state_[copy].data()};
  for (const Component component : kComponents) state.field[component] = start + field_offset(component);
  float* memory = state.field.back() + grid_.plane_size();
  state.x_memory = {memory, memory + x_memory_size(pass_)};
  memory += 2 * x_memory_size(pass_);
  state.y_memory = {memory, memory + y_memory_size(pass_)};
  return state;
}

void Solver::point_at_state() {
  pass_.in = state_view(current_);
  pass_.out = state_view(stepper_->in_place() ? current_ : 1 - current_);
}

void Solver::update_planes(const Medium& medium, Rect changed) {
  for_each(processor_, changed.width(), changed.height(), RescaleFaces{pass_, changed, true});
  for (int index = 0; index < kPlanes; ++index) {
    const Medium::Plane& plane = medium.plane(index);
    Buffer<float>& buffer = planes_[index];
    if (buffer.size() != plane.values.size()) {
      buffer.assign(plane.values);
    } else if (!plane.values.empty()) {
      buffer.write_rows(plane.values, grid_.offset(changed.x0, changed.y0), changed.width(), changed.height(),
                        grid_.pitch);
    }
    pass_.planes[index] = {buffer.data(), plane.constant};
  }
  for_each(processor_, changed.width(), changed.height(), RescaleFaces{pass_, changed, false});
  for_each(processor_, changed.width(), changed.height(), ClearMetal{pass_, changed});
}

void Solver::update_sites(SiteTable sites) {
  if (sites.state_size > 0 || table_.state_size > 0) {
    const std::vector<float> carried = carry_pole_state(table_, pole_state_[current_].read(), sites);
    for (Buffer<float>& copy : pole_state_) copy.assign(carried);
    point_at_state();
  }
  table_ = std::move(sites);
  sites_.assign(table_.sites);
  terms_.assign(table_.terms);
  poles_.assign(table_.poles);
  branches_.assign(table_.branches);
  record_.reset(static_cast<std::size_t>(table_.taps) * kBatchSteps);
  drive_.resize(static_cast<std::size_t>(table_.channels) * kBatchSteps);
  pass_.sites = sites_.data();
  pass_.site_count = static_cast<int>(table_.sites.size());
  pass_.terms = terms_.data();
  pass_.poles = poles_.data();
  pass_.branches = branches_.data();
  pass_.record = record_.data();
  pass_.drive = drive_.data();
  pass_.channels = table_.channels;
}

void Solver::update(const Medium& medium, Rect changed, SiteTable sites) {
  const bool new_sites = sites != table_;
  if (new_sites) update_sites(std::move(sites));
  if (!changed.empty()) update_planes(medium, changed);
  if (new_sites || !changed.empty()) stepper_->plan(pass_, medium, table_);
}

void Solver::advance(int steps, std::span<const float> drive) {
  drive_.write(0, drive);
  for (pass_.first_step = 0; pass_.first_step < steps; pass_.first_step += pass_.steps) {
    pass_.steps = std::min(stepper_->steps_per_pass(), steps - pass_.first_step);
    stepper_->run(pass_);
    if (stepper_->in_place()) continue;
    current_ = 1 - current_;
    std::swap(pass_.in, pass_.out);
  }
}

void Solver::clear() {
  fields_[current_].reset(fields_[current_].size());
  pole_state_[current_].reset(pole_state_[current_].size());
}

void Solver::add_state_to(float* sum, float weight) const {
  add_scaled(processor_, {fields_[current_].data(), sum, fields_[0].size(), weight});
  add_scaled(processor_, {pole_state_[current_].data(), sum + fields_[0].size(), pole_state_[0].size(), weight});
}

void Solver::subtract_from_state(const float* values) {
  add_scaled(processor_, {values, fields_[current_].data(), fields_[0].size(), -1});
  add_scaled(processor_, {values + fields_[0].size(), pole_state_[current_].data(), pole_state_[0].size(), -1});
}

void Solver::add_to_fields(const std::map<Place, float>& amounts) {
  std::vector<AddAtPlaces::Amount> listed;
  for (const auto& [place, value] : amounts) {
    if (value != 0) listed.push_back({place, value});
  }
  if (listed.empty()) return;
  Buffer<AddAtPlaces::Amount> buffer(processor_);
  buffer.assign(listed);
  for_each(processor_, static_cast<int>(listed.size()), 1, AddAtPlaces{pass_, buffer.data()});
  processor_.finish();
}

std::vector<float> Solver::read_record(int taps) const {
  return record_.read(0, static_cast<std::size_t>(taps) * kBatchSteps);
}

std::vector<float> Solver::read_field(Component component) const {
  return fields_[current_].read(field_offset(component), grid_.plane_size());
}

float Solver::read_field(Place place) const {
  return fields_[current_].read(field_offset(place.component) + grid_.offset(place.x, place.y), 1).front();
}

void Solver::write_field(Component component, std::span<const float> values) {
  fields_[current_].write(field_offset(component), values);
}

}  // namespace phasor::waves
