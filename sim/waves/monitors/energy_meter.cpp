#include "sim/waves/monitors/energy_meter.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "sim/core/for_each.h"

namespace phasor::waves {
namespace {

constexpr double kCoupledEnergyError = 1e-4;  // at most, as a share of the coupled faces' energy

// Faces on a wall, or towards an absorbing layer, have an update of their own.
Rect inner_faces(const Grid& grid, Component face) {
  Rect area = grid.visible();
  if (face == kXFace && !grid.x.periodic()) --area.x1;
  if (face == kYFace && !grid.y.periodic()) --area.y1;
  return area;
}

// Those that a tilted tensor couples, where there is no loss.
void add_tilted_faces(const Medium& medium, Component face, std::vector<CoupledFace>& faces) {
  const Medium::Plane& plane = medium.plane(kCouplingPlane);
  if (plane.values.empty() && plane.constant == 0) return;
  const Grid& grid = medium.grid();
  const Rect area = inner_faces(grid, face);
  for (int y = area.y0; y < area.y1; ++y) {
    const int next_y = face == kYFace ? wrapped(y + 1, grid.y.total) : y;
    for (int x = area.x0; x < area.x1; ++x) {
      const int next_x = face == kXFace ? x + 1 : x;
      const float before = medium.at(kCouplingPlane, x, y);
      const float after = medium.at(kCouplingPlane, next_x < grid.x.total ? next_x : 0, next_y);
      if (before != 0 || after != 0) faces.push_back({x, y, medium.gain({y, x, face}), {before, before, after, after}});
    }
  }
}

// Those of a fitted mesh, or of a turned crystal with loss or dispersion.
void add_branched_faces(const Medium& medium, Component face, std::vector<CoupledFace>& faces) {
  const Rect area = inner_faces(medium.grid(), face);
  for (const MaterialSite* site : medium.sites()) {
    const Place place = site->place;
    if (place.component != face || !area.contains(place.x, place.y)) continue;
    CoupledFace coupled{place.x, place.y, medium.gain(place)};
    for (const Branch& branch : site->branches) {
      for (int which = 0; which < 4; ++which) coupled.beside[which] += branch.response * branch.beside[which];
    }
    if (coupled.beside != std::array<float, 4>{}) faces.push_back(coupled);
  }
}

// Gershgorin's bound on the share of an error that is left after a plain sweep.
double strongest_coupling(const Medium& medium, Component face, std::span<const CoupledFace> faces) {
  const Grid& grid = medium.grid();
  float strongest = 0;
  for (const CoupledFace& each : faces) {
    float sum = 0;
    for (int which = 0; which < 4; ++which) {
      const Place other = face_beside({each.y, each.x, face}, which);
      const float gain = medium.gain({wrapped(other.y, grid.y.total), wrapped(other.x, grid.x.total), other.component});
      if (gain > 0) sum += std::abs(each.beside[which]) / std::sqrt(each.own * gain);
    }
    strongest = std::max(strongest, sum);
  }
  return std::min<double>(strongest, kMostCoupling);
}

// The cyclic Chebyshev method (Golub and Varga, 1961), with a sweep of each component in turn. For a coupling ρ, n
// sweeps between the first and the last leave an error in the energy of (ρ / Tₙ(1/ρ))².
std::vector<float> chebyshev_weights(double coupling) {
  std::vector<float> weights{1};
  const double square = coupling * coupling;
  const double gain_wanted = coupling / std::sqrt(kCoupledEnergyError);
  const double sweeps = gain_wanted > 1 ? 2 * std::ceil(std::acosh(gain_wanted) / std::acosh(1 / coupling) / 2) : 0;
  double weight = 1;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    weights.push_back(static_cast<float>(weight));
    weight = 1 / (1 - square * (sweep == 0 ? 0.5 : weight / 4));
  }
  weights.push_back(1);
  return weights;
}

double total_of(const Buffer<float>& sums) {
  const std::vector<float> values = sums.read();
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

void EnergyMeter::follow(const Medium& medium, double capacity) {
  capacity_ = capacity;
  if (std::exchange(cells_drawn_, medium.cells_drawn()) == medium.cells_drawn()) return;
  double coupling = 0;
  for (const Component component : {kXFace, kYFace}) {
    std::vector<CoupledFace> faces;
    add_tilted_faces(medium, component, faces);
    add_branched_faces(medium, component, faces);
    coupling = std::max(coupling, strongest_coupling(medium, component, faces));
    (component == kXFace ? x_faces_ : y_faces_).assign(faces);
  }
  sweep_weights_ = chebyshev_weights(coupling);
}

double EnergyMeter::read(const Solver& solver) {
  const double sum = energy_of_each_field(solver.view()) + energy_of_coupling(solver);
  const double per_step = grid_.wave == Wave::string ? grid_.dt * grid_.dt : 1;
  return sum / per_step * capacity_ / 2 * grid_.x.cell * grid_.y.cell;
}

double EnergyMeter::energy_of_each_field(const Pass& pass) {
  Rect area = grid_.visible();
  if (is_wall(grid_.x.boundary)) --area.x0;  // the face on the wall
  if (is_wall(grid_.y.boundary)) --area.y0;
  const int bands = ceil_div(area.height(), ColumnEnergy::kRows);
  sums_.resize(static_cast<std::size_t>(area.width()) * bands);
  for_each(processor_, area.width(), bands, ColumnEnergy{pass, area, sums_.data(), grid_.wave == Wave::string});
  return total_of(sums_);
}

double EnergyMeter::energy_of_coupling(const Solver& solver) {
  if (x_faces_.size() + y_faces_.size() == 0) return 0;
  fluxes_.reset((solver.imaginary() ? 4 : 2) * grid_.plane_size());
  const auto relax = [&](const CoupledFaces& coupled, float weight) {
    for_each(processor_, std::min(coupled.count, RelaxFluxes::kWidth), ceil_div(coupled.count, RelaxFluxes::kWidth),
             RelaxFluxes{coupled, weight});
  };
  Component component = kYFace;
  for (const float weight : sweep_weights_) {
    relax(coupled_faces(solver, false, component), weight);
    // A face on a Bloch edge takes its field from both parts.
    if (solver.imaginary()) relax(coupled_faces(solver, true, component), weight);
    component = component == kXFace ? kYFace : kXFace;
  }

  const auto groups_of = [](const Buffer<CoupledFace>& faces) {
    return ceil_div(static_cast<int>(faces.size()), CoupledEnergy::kFaces);
  };
  sums_.resize(groups_of(x_faces_) + groups_of(y_faces_));
  float* sums = sums_.data();
  for (const Component face : {kXFace, kYFace}) {
    const int groups = groups_of(face == kXFace ? x_faces_ : y_faces_);
    for_each(processor_, std::min(groups, CoupledEnergy::kWidth), ceil_div(groups, CoupledEnergy::kWidth),
             CoupledEnergy{coupled_faces(solver, false, face), sums});
    sums += groups;
  }
  return total_of(sums_);
}

CoupledFaces EnergyMeter::coupled_faces(const Solver& solver, bool imaginary, Component component) const {
  const auto planes_of = [&](bool part) {
    float* first = fluxes_.data() + (part ? 2 * grid_.plane_size() : 0);
    return std::array<float*, 3>{nullptr, first, first + grid_.plane_size()};
  };
  const Pass& pass = (imaginary ? *solver.imaginary() : solver).view();
  const Buffer<CoupledFace>& faces = component == kXFace ? x_faces_ : y_faces_;
  CoupledFaces coupled{pass, pass.in.field[component], faces.data(), static_cast<int>(faces.size()), component};
  coupled.fluxes.in.field = planes_of(imaginary);
  if (solver.imaginary()) std::ranges::copy(planes_of(!imaginary), coupled.fluxes.other_part.begin());
  return coupled;
}

}  // namespace phasor::waves
