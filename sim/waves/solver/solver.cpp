#include "sim/waves/solver/solver.h"

#include "sim/core/for_each.h"
#include "sim/waves/solver/bulk_state.h"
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
  return method == Method::blocked && !is_narrow_strip(grid) && !grid.is_complex()
             ? make_cpu_blocked_stepper(processor)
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
    : Solver(processor, grid, make_stepper(processor, grid, method)) {
  if (!grid.is_complex()) return;
  imaginary_.reset(new Solver(processor, grid, stepper_));  // NOLINT(modernize-make-unique): it is private
  point_at_other_part();
}

Solver::Solver(Processor& processor, const Grid& grid, std::shared_ptr<Stepper> stepper)
    : processor_(processor), grid_(grid), stepper_(std::move(stepper)) {
  pass_.pitch = grid.pitch;
  tune_edges({});
  const std::size_t size = 3 * (kLead + grid.plane_size()) + 2 * (x_memory_size(pass_) + y_memory_size(pass_));
  for (int copy = 0; copy < (stepper_->in_place() ? 1 : 2); ++copy)
    copies_.push_back({Buffer<float>(processor, size), Buffer<float>(processor), Buffer<float>(processor)});
  pass_.recipes = recipes_.data();
  for (int plane = 0; plane < kPlanes; ++plane) planes_.emplace_back(processor);
  point_at_state();
}

void Solver::tune_edges(EdgeTuning tuning) {
  if (std::exchange(tuning_, tuning) == tuning) return;
  const std::pair turns{pass_.x.turn, pass_.y.turn};
  pass_.x = upload_edges(grid_, grid_.x, tuning, kWidestVector, x_tables_);
  pass_.y = upload_edges(grid_, grid_.y, tuning, 1, y_tables_);
  std::tie(pass_.x.turn, pass_.y.turn) = turns;
  if (imaginary_) imaginary_->tune_edges(tuning);
}

void Solver::set_bloch(Vec2 cycles) {
  if (!imaginary_) return;
  for (const auto& [axis, own] : {std::pair(&Pass::x, cycles.x), {&Pass::y, cycles.y}}) {
    const Turn turn{static_cast<float>(std::cos(kTwoPi * own)), static_cast<float>(std::sin(kTwoPi * own))};
    (pass_.*axis).turn = turn.back();
    (imaginary_->pass_.*axis).turn = turn;
  }
}

std::size_t Solver::field_offset(Component component) const { return kLead + component * (kLead + grid_.plane_size()); }

StateView Solver::state_view(int copy) const {
  float* start = copies_[copy].fields.data();
  StateView state{.sites = copies_[copy].sites.data(), .bulk = copies_[copy].bulk.data()};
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

void Solver::point_at_other_part() {
  if (!imaginary_) return;
  std::ranges::copy(imaginary_->pass_.in.field, pass_.other_part.begin());
  std::ranges::copy(pass_.in.field, imaginary_->pass_.other_part.begin());
}

void Solver::update_recipes(const Medium& medium) {
  if (medium.recipes().size() == 1) return;
  std::vector<RecipeStep> steps;
  std::vector<PoleStep> poles;
  for (const Recipe& recipe : medium.recipes()) {
    steps.push_back({recipe.response, static_cast<int>(poles.size()), recipe.pole_slots(), recipe.active});
    poles.insert(poles.end(), recipe.poles.begin(), recipe.poles.end());
  }
  recipes_.assign(steps);
  recipe_poles_.assign(poles);
  pass_.recipes = recipes_.data();
  pass_.recipe_poles = recipe_poles_.data();
  const BulkLayout& layout = medium.bulk();
  if (layout == pass_.bulk) return;
  Buffer<float> moved(processor_, layout.planes() * layout.plane_size());
  const Rect both = layout.box.within(pass_.bulk.box);
  for_each(processor_, both.width(), both.height(),
           MoveBulk{pass_.bulk, layout, now().bulk.data(), moved.data(), both});
  processor_.finish();
  if (copies_.size() > 1) copies_[1 - current_].bulk.reset(moved.size());
  copies_[current_].bulk = std::move(moved);
  pass_.bulk = layout;
  point_at_state();
}

void Solver::update_planes(const Medium& medium, Rect changed) {
  // Elsewhere there is no state from before.
  const Rect kept = changed.within(medium.bulk().box).within(pass_.bulk.box);
  meanings_.resize(kept.empty() ? 0 : std::size_t{3} * kept.width() * kept.height());
  for_each(processor_, kept.width(), kept.height(), ClearChangedBulk{pass_, kept, meanings_.data(), true});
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
  update_recipes(medium);
  for_each(processor_, kept.width(), kept.height(), ClearChangedBulk{pass_, kept, meanings_.data(), false});
  for_each(processor_, changed.width(), changed.height(), RescaleFaces{pass_, changed, false});
  for_each(processor_, changed.width(), changed.height(), ClearMetal{pass_, changed});
}

void Solver::update_sites(SiteTable sites) {
  if (sites.state_size > 0 || table_.state_size > 0) {
    const std::vector<float> carried = carry_pole_state(table_, now().sites.read(), sites);
    for (Copy& copy : copies_) copy.sites.assign(carried);
    point_at_state();
  }
  table_ = std::move(sites);
  sites_.assign(table_.sites);
  terms_.assign(table_.terms);
  poles_.assign(table_.poles);
  branches_.assign(table_.branches);
  actives_.assign(table_.actives);
  record_.reset(static_cast<std::size_t>(table_.taps) * kBatchSteps);
  drive_.resize(static_cast<std::size_t>(table_.channels) * kBatchSteps);
  pass_.sites = sites_.data();
  pass_.site_count = static_cast<int>(table_.sites.size());
  pass_.terms = terms_.data();
  pass_.poles = poles_.data();
  pass_.branches = branches_.data();
  pass_.actives = actives_.data();
  pass_.record = record_.data();
  pass_.drive = drive_.data();
  pass_.channels = table_.channels;
}

void Solver::update(const Medium& medium, Rect changed, SiteTable sites) {
  const bool new_sites = sites != table_;
  if (new_sites && imaginary_) imaginary_->update_sites(sites);
  if (new_sites) update_sites(std::move(sites));
  if (!changed.empty() && imaginary_) imaginary_->update_planes(medium, changed);
  if (!changed.empty()) update_planes(medium, changed);
  if (new_sites || !changed.empty()) stepper_->plan(pass_, medium, table_);
}

// What a pass has written is the next one's input.
void Solver::take_turn() {
  if (stepper_->exchanges(pass_.steps) % 2 == 0) return;
  current_ = 1 - current_;
  std::swap(pass_.in, pass_.out);
}

void Solver::advance(int steps, std::span<const float> drive, std::span<const float> imaginary_drive) {
  drive_.write(0, drive);
  if (imaginary_) imaginary_->drive_.write(0, imaginary_drive);
  for (pass_.first_step = 0; pass_.first_step < steps; pass_.first_step += pass_.steps) {
    pass_.steps = std::min(stepper_->most_steps(), steps - pass_.first_step);
    if (imaginary_) {
      imaginary_->pass_.first_step = pass_.first_step;
      imaginary_->pass_.steps = pass_.steps;
      stepper_->run_complex(pass_, imaginary_->pass_);
      imaginary_->take_turn();
    } else {
      stepper_->run(pass_);
    }
    take_turn();
    point_at_other_part();
  }
}

std::vector<Buffer<float>*> Solver::state() {
  std::vector<Buffer<float>*> all = imaginary_ ? imaginary_->state() : std::vector<Buffer<float>*>();
  Copy& own = copies_[current_];
  all.insert(all.end(), {&own.fields, &own.sites, &own.bulk});
  return all;
}

std::size_t Solver::state_bytes() const {
  return sizeof(float) * (now().fields.size() + now().sites.size() + now().bulk.size()) * (imaginary_ ? 2 : 1);
}

void Solver::transfer(Checkpoint& checkpoint) {
  for (Buffer<float>* part : state()) checkpoint.keep(*part);
}

void Solver::clear() {
  for (Buffer<float>* part : state()) part->reset(part->size());
}

void Solver::scale(float factor) {
  for (const Buffer<float>* part : state())
    add_scaled(processor_,
               {.from = part->data(), .to = part->data(), .count = part->size(), .weight = factor, .keep = 0});
}

void Solver::add_state_to(float* sum, float weight) {
  for (const Buffer<float>* part : state()) {
    add_scaled(processor_, {part->data(), sum, part->size(), weight});
    sum += part->size();
  }
}

void Solver::subtract_from_state(const float* values) {
  for (const Buffer<float>* part : state()) {
    add_scaled(processor_, {values, part->data(), part->size(), -1});
    values += part->size();
  }
}

double Solver::peak() const {
  const int bands = ceil_div(pass_.y.total, ColumnPeak::kRows);
  peaks_.resize(static_cast<std::size_t>(bands) * pass_.x.total);
  for_each(processor_, pass_.x.total, bands,
           ColumnPeak{pass_.in.field[kCentre], peaks_.data(), pass_.pitch, pass_.x.total, pass_.y.total});
  return std::ranges::max(peaks_.read());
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
  return now().fields.read(field_offset(component), grid_.plane_size());
}

float Solver::read_field(Place place) const {
  return now().fields.read(field_offset(place.component) + grid_.offset(place.x, place.y), 1).front();
}

void Solver::write_field(Component component, std::span<const float> values) {
  copies_[current_].fields.write(field_offset(component), values);
}

}  // namespace phasor::waves
