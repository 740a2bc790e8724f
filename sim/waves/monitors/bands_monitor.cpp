#include <fmt/format.h>
#include <set>

#include "sim/waves/monitors/readings.h"

namespace phasor::waves {
namespace {

// How many of each of the two make up that vector.
Vec2 in_basis(const std::array<Vec2, 2>& basis, Vec2 vector) {
  return Vec2{cross(vector, basis[1]), cross(basis[0], vector)} / cross(basis[0], basis[1]);
}

Vec2 whole(Vec2 v) { return {std::round(v.x), std::round(v.y)}; }

}  // namespace

Vec2 BandsMonitor::wavevector(Vec2 k) const {
  return (left_of(lattice[0]) * k.y - left_of(lattice[1]) * k.x) / cross(lattice[0], lattice[1]);
}

std::vector<Vec2> BandsMonitor::points() const {
  const auto legs = static_cast<int>(corners.size()) - 1;
  std::vector<int> steps(legs, 1);
  const auto stride = [&](int leg) { return length(wavevector(corners[leg + 1] - corners[leg])) / steps[leg]; };
  for (int more = count - 1 - legs; legs > 0 && more > 0; --more)
    ++steps[std::ranges::max(std::views::iota(0, legs), {}, stride)];
  std::vector<Vec2> all{corners.front()};
  for (int leg = 0; leg < legs; ++leg) {
    for (int i = 1; i <= steps[leg]; ++i)
      all.push_back(i == steps[leg] ? corners[leg + 1]
                                    : corners[leg] + (corners[leg + 1] - corners[leg]) * i / steps[leg]);
  }
  return all;
}

std::optional<std::string> BandsMonitor::fit_lattice(const Domain& domain) {
  constexpr double kSlack = 0.01;  // √3 may be typed as 1.73
  constexpr double kMostCells = 400;
  const std::array<Vec2, 2> sides{{{domain.size.x, 0}, {0, domain.size.y}}};
  const bool x_periodic = domain.x_boundary == Boundary::periodic;
  const bool y_periodic = domain.y_boundary == Boundary::periodic;
  if (!x_periodic && !y_periodic) return "a band diagram needs periodic edges; set domain.boundary to \"periodic\"";
  if (lattice == std::array<Vec2, 2>{}) lattice = sides;
  if (!(std::abs(cross(lattice[0], lattice[1])) > 1e-6 * length(lattice[0]) * length(lattice[1])))
    return "the two vectors must point different ways";
  const std::array<Vec2, 2> counts{whole(in_basis(lattice, sides[0])), whole(in_basis(lattice, sides[1]))};
  const double cells = std::abs(cross(counts[0], counts[1]));
  for (std::size_t i = 0; i < 2; ++i) {
    if (length(lattice[0] * counts[i].x + lattice[1] * counts[i].y - sides[i]) > kSlack * length(sides[i]))
      return "each side of the domain must be a sum of whole lattice vectors; for a hexagonal lattice, make it a by "
             "√3·a";
  }
  if (cells > kMostCells)
    return fmt::format("the domain holds {} cells of this lattice, and the limit is {}", cells, kMostCells);
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec2 shares = in_basis(counts, i == 0 ? Vec2{1, 0} : Vec2{0, 1});
    lattice[i] = {shares.x * domain.size.x, shares.y * domain.size.y};
  }
  const auto leaves = [&](Vec2 shift) { return (!x_periodic && shift.x != 0) || (!y_periodic && shift.y != 0); };
  if (std::ranges::any_of(translations(domain), leaves))
    return "this lattice repeats along an axis whose edges are not periodic";
  return std::nullopt;
}

std::vector<Vec2> BandsMonitor::translations(const Domain& domain) const {
  const auto cells =
      static_cast<int>(std::lround(std::abs(domain.size.x * domain.size.y / cross(lattice[0], lattice[1]))));
  // In the domain's sides over the number of cells, every one is a pair of whole numbers.
  std::set<std::pair<int, int>> found;
  for (int i = 0; i < cells; ++i) {
    for (int j = 0; j < cells && std::ssize(found) < cells; ++j) {
      const Vec2 point = (lattice[0] * i + lattice[1] * j) * cells;
      found.emplace(wrapped(static_cast<int>(std::lround(point.x / domain.size.x)), cells),
                    wrapped(static_cast<int>(std::lround(point.y / domain.size.y)), cells));
    }
  }
  std::vector<Vec2> all;
  for (const auto& [x, y] : found) all.push_back(Vec2{x * domain.size.x, y * domain.size.y} / cells);
  return all;
}

Vec2 BandsMonitor::bloch_cycles(const Domain& domain, Vec2 k) const {
  const Vec2 wave = wavevector(k);
  return {domain.x_boundary == Boundary::periodic ? wave.x * domain.size.x : 0,
          domain.y_boundary == Boundary::periodic ? wave.y * domain.size.y : 0};
}

std::vector<Curve> BandsMonitor::read(const Recorded& recorded) const {
  const BandSurvey& survey = recorded.run.survey_of(recorded.monitor.id);
  Curve table{
      .name = recorded.name, .x = {"kx"}, .y = {{"ky"}, {"band"}, frequency_column()}, .style = Curve::Style::hidden};
  Curve plot{.name = recorded.name,
             .x = {"wavevector, along its path"},
             .y = {frequency_column(), {"band"}, {"kx"}, {"ky"}},
             .style = Curve::Style::dots,
             .problem = survey.problem(),
             .is_saved = false};
  const std::vector<Vec2> all = points();
  double way = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Vec2 k = all[i];
    way += i > 0 ? length(wavevector(k - all[i - 1])) * length(lattice[0]) : 0;
    const auto add = [&](Curve& curve, double x, std::initializer_list<double> row) {
      curve.x.values.push_back(x);
      for (std::size_t column = 0; const double value : row) curve.y[column++].values.push_back(value);
    };
    if (std::ranges::count(corners, k) > 0) plot.corners.push_back(way);
    // A point that is still to come keeps its place on the axis.
    if (i >= survey.modes().size()) {
      add(plot, way, {NAN, NAN, k.x, k.y});
      continue;
    }
    for (const auto [band, frequency] : survey.modes()[i]) {
      add(table, k.x, {k.y, static_cast<double>(band), frequency});
      add(plot, way, {frequency, static_cast<double>(band), k.x, k.y});
    }
  }
  return {table, plot};
}

Summary BandsMonitor::summary(const Curve& curve, const Scene& /*scene*/) {
  return {{"top_of_band_1", band_edge(curve, 1, true)}, {"bottom_of_band_2", band_edge(curve, 2, false)}};
}

double band_edge(const Curve& plot, double band, bool highest) {
  double edge = NAN;
  for (std::size_t i = 0; plot.style == Curve::Style::dots && i < plot.x.values.size(); ++i) {
    const double frequency = plot.y[BandsMonitor::kModeFrequency].values[i];
    if (std::isnan(frequency)) return NAN;
    if (plot.y[BandsMonitor::kBandNumber].values[i] == band)
      edge = highest ? std::fmax(edge, frequency) : std::fmin(edge, frequency);
  }
  return edge;
}

}  // namespace phasor::waves
