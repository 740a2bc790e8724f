#include <fmt/format.h>

#include <numeric>

#include "sim/waves/monitors/readings.h"

namespace phasor::waves {
namespace {

// What crosses the line with that wavenumber along it. The line is shared between two rows of faces, each with a phase
// of its own, and so is each group of incoherent sources.
double power_of_order(const std::vector<Piece>& pieces, const Amplitudes& amplitudes, Vec2 axis, double wavenumber) {
  struct Row {
    Harmonics::Amplitudes sum{};
    double length = 0;
  };
  std::map<std::pair<std::size_t, double>, Row> rows;
  for (std::size_t i = 0; i < amplitudes.size(); ++i) {
    const Piece& piece = pieces[i % pieces.size()];
    const std::complex<double> weight = std::polar(piece.length, -wavenumber * dot(piece.point, axis));
    Row& row = rows[{i / pieces.size(), cross(piece.point, axis)}];
    row = {{row.sum.field + weight * amplitudes[i].field, row.sum.flow + weight * amplitudes[i].flow},
           row.length + piece.length};
  }
  double power = 0;
  for (const auto& [key, row] : rows) power += (row.sum.field * std::conj(row.sum.flow)).real() / row.length;
  return power;
}

double incident_wavenumber(const Scene& scene, Vec2 axis) {
  for (const Source& source : scene.sending()) {
    if (const auto* wave = source.as<PlaneWave>()) return wave->periodic_wavenumber(scene, source.signal, axis);
  }
  return kTwoPi * dot(scene.domain.bloch, axis) / dot(scene.domain.size, axis);
}

// `onward` is the way in which the incident wave crosses the line.
bool is_before_objects(const Scene& scene, Vec2 point, Vec2 onward) {
  const auto is_met_first = [&](const Object& object) {
    const Bounds box = object.shape.bounds();
    return std::min(dot(box.low - point, onward), dot(box.high - point, onward)) < 0;
  };
  auto added = scene.objects | std::views::filter([](const Object& each) { return !each.in_reference; });
  return !added.empty() && std::ranges::none_of(added, is_met_first);
}

}  // namespace

std::vector<Curve> OrdersMonitor::read(const Recorded& recorded) const {
  const Scene& scene = recorded.scene;
  const Harmonics& harmonics = recorded.harmonics();
  const std::vector<Piece>& pieces = harmonics.pieces();
  Curve table{.name = recorded.name,
              .x = frequency_column(),
              .y = {{"order"}, {"angle", "", kAngle}, {"efficiency"}},
              .style = Curve::Style::hidden};
  Curve plot{.name = recorded.name,
             .x = {"order"},
             .y = {{.name = "efficiency", .is_share = true}},
             .style = Curve::Style::stems,
             .is_saved = false};
  if (pieces.empty()) return {table, plot};

  std::vector<Amplitudes> total = amplitudes_of(recorded.run, recorded.monitor.id, false);
  const std::vector<Amplitudes> incident = amplitudes_of(recorded.run, recorded.monitor.id, true);
  const double period =
      std::transform_reduce(pieces.begin(), pieces.end(), 0.0, std::plus(), std::mem_fn(&Piece::length));
  const double first = incident_wavenumber(scene, axis());
  const Vec2 middle = (from + to) / 2;
  const std::vector<double>& frequencies = harmonics.frequencies();
  const double plotted =
      std::ranges::min(frequencies, {}, [&](double each) { return std::abs(each * reference_period(scene) - 1); });
  for (std::size_t f = 0; f < frequencies.size(); ++f) {
    double sent = 0;
    for (std::size_t i = 0; i < incident[f].size(); ++i)
      sent += (incident[f][i].field * std::conj(incident[f][i].flow)).real() * pieces[i % pieces.size()].length;
    const bool reflects = is_before_objects(scene, middle, pieces[0].normal * sent);
    for (std::size_t i = 0; reflects && i < total[f].size(); ++i)
      total[f][i] = {total[f][i].field - incident[f][i].field, total[f][i].flow - incident[f][i].flow};
    const double per_index = kTwoPi * frequencies[f] / scene.domain.speed;
    const bool is_lit =
        sent_intensity(scene, harmonics, frequencies[f]) > kFaintestPulse * sent_intensity(scene, harmonics) &&
        std::abs(first) < per_index * scene.background.travelling_index(frequencies[f]);
    if (!is_lit) plot.problem = "no wave comes in at some of its frequencies, which have no value; narrow them";
    const double k =
        per_index * scene.material_at(middle).as_at(middle, pieces[0].normal).travelling_index(frequencies[f]);
    const double step = kTwoPi / period;
    for (auto order = static_cast<int>(std::floor((-k - first) / step)) + 1; first + order * step < k; ++order) {
      const double along = first + order * step;
      const double efficiency = is_lit ? std::abs(power_of_order(pieces, total[f], axis(), along) / sent) : NAN;
      table.x.values.push_back(frequencies[f]);
      table.y[0].values.push_back(order);
      table.y[1].values.push_back(std::asin(along / k) / kDegree);
      table.y[2].values.push_back(efficiency);
      if (frequencies[f] != plotted) continue;
      plot.x.values.push_back(order);
      plot.y[0].values.push_back(efficiency);
    }
  }
  return {table, plot};
}

// A weak order is judged against a twentieth of the incident power.
std::vector<Metrics> OrdersMonitor::metrics(const Recorded& recorded) {
  const std::vector<Curve> curves = recorded.curves();
  Metrics found{.monitor = recorded.name, .kind = Metrics::Kind::pattern, .has_gaps = !curves.back().problem.empty()};
  for (const double efficiency : curves.front().y[2].values)
    found.all.push_back({efficiency, std::max(efficiency, 0.05), 1e-6});
  return {found};
}

Summary OrdersMonitor::summary(const Curve& curve, const Scene& /*scene*/) {
  Summary all;
  for (const int order : {0, 1, -1}) all.emplace_back(fmt::format("order_{}", order), share_in_order(curve, order));
  return all;
}

double share_in_order(const Curve& plot, double order) {
  const std::vector<double>& orders = plot.x.values;
  const auto row = std::ranges::find(orders, order);
  return row != orders.end() || orders.empty() ? value_in(plot.y[0], row - orders.begin()) : 0;
}

}  // namespace phasor::waves
