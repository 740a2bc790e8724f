#include "sim/waves3d/monitors/curves.h"

#include "sim/waves/monitors/spectral.h"
#include "sim/waves3d/monitors/far_field.h"

namespace phasor::waves3d {
namespace {

using waves::Column;
using waves::Curve;
using Curves = std::vector<Curve>;

struct Reading {
  const Monitor& monitor;
  const Recorder& recorder;
  const Scene& scene;
  const Grid& grid;

  [[nodiscard]] double admittance() const {
    return scene.background.index(scene.frequency()) / scene.background.plain.mu;
  }
  // A row for each frequency, whose values row(frequency, amplitudes) gives.
  [[nodiscard]] Curve spectrum(std::vector<Column> columns, const auto& row) const {
    Curve curve{monitor.name,
                {.name = "frequency", .dimension = kFrequency, .values = recorder.frequencies()},
                std::move(columns)};
    for (std::size_t f = 0; f < curve.x.values.size(); ++f) {
      const std::span<const Complex> amplitudes = recorder.amplitudes(f);
      const std::vector<double> values =
          amplitudes.empty() ? std::vector<double>(curve.y.size(), NAN) : row(curve.x.values[f], amplitudes);
      for (std::size_t i = 0; i < values.size(); ++i) curve.y[i].values.push_back(values[i]);
    }
    if (!scene.only_pulses()) curve.style = Curve::Style::stems;
    return curve;
  }
};

// H is the mean of the half steps on either side. The part of E that is strongest is plotted.
Curves read(const Probe& /*probe*/, const Reading& reading) {
  constexpr double kPeriodsShown = 8;
  Curve table{reading.monitor.name,
              {.name = "time", .dimension = kTime},
              {{"Ex", "V/m"}, {"Ey", "V/m"}, {"Ez", "V/m"}, {"Hx", "A/m"}, {"Hy", "A/m"}, {"Hz", "A/m"}},
              Curve::Style::hidden};
  const std::vector<float>& trace = reading.recorder.trace();
  Vec3 strength;
  for (std::size_t row = 0; 6 * (row + 1) < trace.size(); ++row) {
    table.x.values.push_back((static_cast<double>(reading.recorder.trace_start()) + static_cast<double>(row)) *
                             reading.grid.dt);
    for (const int part : kAxes) {
      const float* own = &trace[6 * row + part];
      strength[part] += own[0] * own[0];
      table.y[part].values.push_back(own[0]);
      table.y[3 + part].values.push_back((own[3] + own[9]) / (2 * kVacuumImpedance));
    }
  }
  const Column& strongest = table.y[main_axis(strength)];
  const double span = reading.scene.only_pulses() ? 0 : kPeriodsShown / reading.scene.frequency();
  return {table,
          {.name = table.name + "." + strongest.name, .x = table.x, .y = {strongest}, .span = span, .is_saved = false}};
}

Curves read(const Resonances& /*point*/, const Reading& reading) {
  constexpr Vec3 kSlant{0.48, 0.6, 0.64};  // so that no mode's E is likely to be across it
  Curve curve{reading.monitor.name,
              {.name = "frequency", .dimension = kFrequency},
              {{"amplitude", "V/m"}, {.name = "Q", .lossless = waves::Resonance::kHighestQ}},
              Curve::Style::stems};
  const double dt = reading.grid.dt;
  const std::vector<float>& trace = reading.recorder.trace();
  std::vector<double> ringing;
  for (auto row = static_cast<std::size_t>(
           reading.grid.steps_in(reading.scene.sending_time() + reading.scene.crossing_time() / 2));
       6 * row < trace.size(); ++row)
    ringing.push_back(dot(kSlant, {trace[6 * row], trace[6 * row + 1], trace[6 * row + 2]}));
  const std::vector<double>& band = reading.recorder.frequencies();
  const waves::Ringing found = waves::find_all_resonances(ringing, band.front() * dt, band.back() * dt);
  if (found.is_crowded) curve.problem = "too many modes ring at once to tell apart; narrow its frequencies";
  if (!reading.scene.only_pulses()) curve.problem = "it needs every source to be a pulse";
  for (const waves::Resonance& mode :
       curve.problem.empty() ? std::span(found.found) : std::span<const waves::Resonance>()) {
    curve.x.values.push_back(mode.frequency / dt);
    curve.y[0].values.push_back(mode.amplitude);
    curve.y[1].values.push_back(mode.q);
  }
  return {curve};
}

// Angles and the last Stokes parameter turn clockwise, looking along the travel, from the level direction.
Curves read(const Polarimeter& polarimeter, const Reading& reading) {
  const Frame frame = Frame::facing(polarimeter.direction);
  const auto row = [&](double /*frequency*/, std::span<const Complex> fields) {
    const auto along = [&](Vec3 v) { return fields[0] * v.x + fields[1] * v.y + fields[2] * v.z; };
    const Complex level = along(frame.axes[1]);
    const Complex upright = along(frame.axes[2]);
    const double whole = std::norm(level) + std::norm(upright);
    const double linear = (std::norm(level) - std::norm(upright)) / whole;
    const Complex mixed = 2.0 * std::conj(level) * upright / whole;
    const auto size = [&](int first) {
      return std::sqrt(std::norm(fields[first]) + std::norm(fields[first + 1]) + std::norm(fields[first + 2]));
    };
    return std::vector{whole * reading.admittance() / (2 * kVacuumImpedance),
                       linear,
                       mixed.real(),
                       mixed.imag(),
                       std::atan2(mixed.real(), linear) / 2 / kDegree,
                       std::asin(std::clamp(mixed.imag(), -1.0, 1.0)) / 2 / kDegree,
                       kVacuumImpedance * size(0) / size(3)};
  };
  return {reading.spectrum({{"intensity", "W/m²"},
                            {"s1"},
                            {"s2"},
                            {"s3"},
                            {.name = "azimuth", .dimension = kAngle},
                            {.name = "ellipticity", .dimension = kAngle},
                            {"impedance", "Ω"}},
                           row)};
}

// Along an axis, its places are those of the scene.
Curves read(const Screen& screen, const Reading& reading) {
  const int axis = main_axis(screen.to - screen.from);
  const bool is_upright = largest(screen.to - screen.from) > (1 - 1e-9) * length(screen.to - screen.from);
  Curve curve{reading.monitor.name,
              {.name = is_upright ? std::string(1, "xyz"[axis]) : "s", .dimension = kLength},
              {{"intensity", "W/m²"}}};
  const std::vector<Vec3>& points = reading.recorder.samples().points;
  const std::size_t count = reading.recorder.frequencies().size();
  for (std::size_t n = 0; n < points.size(); ++n) {
    const std::size_t i = is_upright && screen.to[axis] < screen.from[axis] ? points.size() - 1 - n : n;
    double sum = reading.recorder.amplitudes(0).empty() ? NAN : 0;
    for (std::size_t f = 0; f < count && !std::isnan(sum); ++f) {
      for (const Complex part : reading.recorder.amplitudes(f).subspan(6 * i, 3)) sum += std::norm(part);
    }
    const Material* around = &reading.scene.background;
    for (const Object& object : reading.scene.objects)
      around = object.solid.distance(points[i]) < 0 ? &object.material : around;
    curve.x.values.push_back(is_upright ? points[i][axis] : length(points[i] - screen.from));
    curve.y[0].values.push_back(sum * around->index(reading.scene.frequency()) / around->plain.mu /
                                (2 * kVacuumImpedance) /
                                (reading.scene.only_pulses() ? static_cast<double>(count) : 1));
  }
  return {curve};
}

Curves read(const Flux& /*flux*/, const Reading& reading) {
  const auto row = [&](double /*frequency*/, std::span<const Complex> fields) {
    double power = 0;
    for (const Patch& patch : reading.recorder.samples().patches) {
      std::size_t i = patch.first;
      for (const Patch::Strip& line : patch.strips[1]) {
        for (const Patch::Strip& column : patch.strips[0]) {
          power += patch.sign() * line.width * column.width * (fields[i] * std::conj(fields[i + 1])).real();
          i += 2;
        }
      }
    }
    return std::vector{power / (2 * kVacuumImpedance)};
  };
  return {reading.spectrum({{"power", "W"}}, row)};
}

// Steady tones add in power. For a pulse it is that of the middle frequency.
Curves read(const FarField& /*box*/, const Reading& reading) {
  constexpr auto kDirections = static_cast<std::size_t>(kFarRings) * kFarSpokes;
  constexpr int kCutSteps = 180;
  const std::string& name = reading.monitor.name;
  const double none = reading.recorder.amplitudes(0).empty() ? NAN : 0;
  Curve table{name,
              {.name = "theta", .dimension = kAngle},
              {{.name = "phi", .dimension = kAngle}, {"power", "W/sr", {}, std::vector(kDirections, none)}},
              Curve::Style::hidden};
  Curve cut{.name = name + ".xz",
            .x = {.name = "angle", .dimension = kAngle},
            .y = {{"power", "W/sr", {}, std::vector(kCutSteps + 1, none)}},
            .style = Curve::Style::polar,
            .is_saved = false};
  Curve circular{
      .name = name + ".circular", .x = {}, .y = {table.y[1]}, .style = Curve::Style::hidden, .is_saved = false};
  for (int ring = 0; ring < kFarRings; ++ring) {
    table.x.values.insert(table.x.values.end(), kFarSpokes, ring * kFarStep);
    for (int spoke = 0; spoke < kFarSpokes; ++spoke) table.y[0].values.push_back(spoke * kFarStep);
  }
  for (int i = 0; i <= kCutSteps; ++i) cut.x.values.push_back(360.0 * i / kCutSteps - 180);
  const std::vector<double>& frequencies = reading.recorder.frequencies();
  const double scale = reading.admittance() / (2 * kVacuumImpedance);
  for (std::size_t f = 0; f < frequencies.size() && none == 0; ++f) {
    if (reading.scene.only_pulses() && f != frequencies.size() / 2) continue;
    FarFieldSum far(reading.recorder.samples().patches, reading.recorder.amplitudes(f),
                    kTwoPi * frequencies[f] * reading.scene.background.index(frequencies[f]) / kLightSpeed,
                    reading.admittance());
    for (std::size_t i = 0; i < kDirections; ++i) {
      const auto [polar, azimuthal] = far.toward(table.x.values[i] * kDegree, table.y[0].values[i] * kDegree);
      table.y[1].values[i] += scale * (std::norm(polar) + std::norm(azimuthal));
      circular.y[0].values[i] += scale * 2 * (std::conj(polar) * azimuthal).imag();
    }
    for (int i = 0; i <= kCutSteps; ++i) {
      const auto [polar, azimuthal] = far.toward((90 - cut.x.values[i]) * kDegree, 0);
      cut.y[0].values[i] += scale * (std::norm(polar) + std::norm(azimuthal));
    }
  }
  return {table, cut, circular};
}

// With time as exp(−iωt), an inductance has a negative imaginary part.
Curves read(const Impedance& /*port*/, const Reading& reading) {
  const auto row = [&](double frequency, std::span<const Complex> port) {
    const Complex outside = -kVacuumImpedance * port[0] / port[1];
    const double own = kVacuumImpedance * reading.recorder.samples().inductance * kTwoPi * frequency / kLightSpeed;
    return std::vector{outside.real(), own - outside.imag()};
  };
  Curve curve = reading.spectrum({{"resistance", "Ω"}, {"reactance", "Ω"}}, row);
  curve.plotted = 2;
  return {curve};
}

void drop_values(std::vector<Curve>& curves) {
  for (Curve& curve : curves) {
    for (Column& column : curve.y) {
      if (column.name != "phi") std::ranges::fill(column.values, NAN);
    }
  }
}

}  // namespace

std::vector<Curve> curves_of(const Monitor& monitor, const Recorder& recorder, const Scene& scene, const Grid& grid) {
  Curves curves =
      std::visit([&](const auto& kind) { return read(kind, {monitor, recorder, scene, grid}); }, monitor.kind);
  if (!recorder.samples().problem.empty()) {
    drop_values(curves);
    curves[0].problem = recorder.samples().problem;
  } else if (recorder.version() > 0 && !recorder.has_given_up() && scene.only_pulses() &&
             std::ranges::any_of(curves[0].y.back().values, [](double v) { return std::isnan(v); })) {
    curves[0].problem = "the first pulse has too little of some of its frequencies; widen the bandwidth";
  }
  return curves;
}

}  // namespace phasor::waves3d
