#include "sim/waves/grid/layers.h"

namespace phasor::waves {

Layers::Layers(const Medium& medium, Component normal, Place cell)
    : normal_(normal), dt_(medium.grid().dt), cell_(length(medium.grid().across(normal))) {
  add_row(medium, cell.x, cell.y);
  kind_of_.resize(normal == kXFace ? medium.grid().x.total : medium.grid().y.total);
}

// The rows in the absorbing layers repeat the last ones before them.
Layers::Layers(const Medium& medium, Component normal, int line)
    : normal_(normal), dt_(medium.grid().dt), cell_(length(medium.grid().across(normal))) {
  const Axis& axis = normal == kXFace ? medium.grid().x : medium.grid().y;
  for (int i = 0; i < axis.total; ++i) {
    const int row = std::clamp(i, axis.first - Axis::kGapCells, axis.first + axis.visible + 1);
    add_row(medium, normal == kXFace ? row : line, normal == kXFace ? line : row);
  }
}

void Layers::add_row(const Medium& medium, int x, int y) {
  Kind kind;
  for (const Component component : kComponents) kind[component] = medium.coefficients({y, x, component});
  if (kinds_.empty() || kinds_.back() != kind) kinds_.push_back(std::move(kind));
  kind_of_.push_back(static_cast<int>(kinds_.size()) - 1);
}

bool Layers::matches(const Medium& medium, Place place) const {
  const Coefficients& own = kinds_[kind_of_[row_of(place)]][place.component];
  const Coefficients there = medium.coefficients(place);
  return std::abs(own.gain - there.gain) <= 1e-3 * own.gain && std::abs(own.keep - there.keep) <= 1e-4 &&
         own.recipe.poles.size() == there.recipe.poles.size();
}

bool Layers::is_opaque(int from, int to) const {
  return std::any_of(kind_of_.begin() + std::min(from, to), kind_of_.begin() + std::max(from, to),
                     [&](int kind) { return kinds_[kind][kCentre].gain == 0 || kinds_[kind][normal_].gain == 0; });
}

Layers::Tuned Layers::at(double frequency) const {
  Tuned tuned;
  tuned.layers_ = this;
  for (const Kind& kind : kinds_) {
    std::array<Complex, 3>& transfers = tuned.kinds_.emplace_back();
    for (const Component component : kComponents)
      transfers[component] = kind[component].transfer(kTwoPi * frequency * dt_);
  }
  return tuned;
}

Complex Layers::Tuned::wavenumber(bool first) const {
  const std::array<Complex, 3>& kind = first ? kinds_.front() : kinds_.back();
  const Complex product = kind[kCentre] * kind[layers_->normal_];
  if (product == Complex()) return {0, HUGE_VAL};
  const Complex root = std::sqrt(-1.0 / product) / layers_->cell_;
  return {std::abs(root.real()), std::abs(root.imag())};
}

// Row j obeys u = C·(−A·s²·u + N(j)·(u₊ − u) − N(j−1)·(u − u₋)), with s = 2·sin(turn/2) and C, A and N the transfers of
// its centres and of its faces along and across. The ratio u₊/u is carried back from the far side, where it is that of
// a wave that leaves; in that form an opaque layer cannot overflow.
std::vector<Complex> Layers::Tuned::field(double turn, bool from_first) const {
  const int rows = layers_->rows();
  const Component normal = layers_->normal_;
  const double s2 = std::pow(2 * std::sin(turn / 2), 2);
  const auto row = [&](int j) { return from_first ? j : rows - 1 - j; };
  const auto ahead = [&](int j) { return transfer(normal, std::max(0, from_first ? j : row(j) - 1)); };
  const auto leaving = [&](int j) {
    const Complex product = transfer(kCentre, row(j)) * ahead(j);
    if (product == Complex()) return Complex();
    const Complex half_sine =
        std::sqrt(-(1.0 + transfer(kCentre, row(j)) * transfer(layers_->along(), row(j)) * s2) / product) / 2.0;
    const Complex phase = 2.0 * std::asin(half_sine);
    // With a negative index, the crests of a wave that leaves come inwards.
    const bool backward = transfer(kCentre, row(j)).imag() < 0 && ahead(j).imag() < 0;
    return std::polar(std::exp(-std::abs(phase.imag())), std::abs(phase.real()) * (backward ? -1 : 1));
  };
  const std::vector<int>& kinds = layers_->kind_of_;
  int near = 0;
  int far = rows - 1;
  while (near + 3 < rows && kinds[row(near + 2)] == kinds[row(0)]) ++near;
  while (far > near + 1 && kinds[row(far - 2)] == kinds[row(rows - 1)]) --far;

  std::vector<Complex> ratios(rows, leaving(rows - 1));
  for (int j = far; j > near && kinds_.size() > 1; --j) {
    const Complex centre = transfer(kCentre, row(j));
    ratios[j - 1] =
        centre * ahead(j - 1) /
        (1.0 + centre * (transfer(layers_->along(), row(j)) * s2 - ahead(j) * (ratios[j] - 1.0) + ahead(j - 1)));
  }
  std::vector<Complex> field(rows);
  const Complex forward = leaving(0);
  Complex incident = 1;
  for (int j = 0; j <= near; ++j, incident *= forward) field[row(j)] = incident;
  Complex echo = kinds_.size() > 1 ? field[row(near)] * (forward - ratios[near]) / (ratios[near] - 1.0 / forward) : 0;
  for (int j = near; j >= 0; --j, echo *= forward) field[row(j)] += echo;
  for (int j = near + 1; j < rows; ++j) field[row(j)] = field[row(j - 1)] * ratios[j - 1];
  return field;
}

}  // namespace phasor::waves
