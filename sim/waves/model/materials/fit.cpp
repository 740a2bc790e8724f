#include "sim/waves/model/materials/fit.h"

#include "sim/core/constants.h"
#include "sim/waves/model/materials/least_squares.h"

// The constant, the conductivity and the poles' weights enter linearly, so they come from least squares with no
// negative weight, which is what keeps the material passive. Poles are added one at a time: the best of a spread of
// guesses, after which all their frequencies and dampings are polished together (variable projection).
namespace phasor::waves {
namespace {

constexpr int kMostPoles = 8;
constexpr double kWorthOfAPole = 1.4;  // the factor by which it must shrink the sum of squares
// In units of the highest frequency. Beyond these a pole looks no different, and single precision steps it badly.
constexpr double kMostDamping = 300;
constexpr double kHighestResonance = 100;

Complex reciprocal(Complex z) { return std::conj(z) / std::norm(z); }

Material exactly_at(double frequency, Complex value, double least_constant) {
  const double loss = std::max(value.imag(), 0.0);
  const double deficit = least_constant - value.real();
  if (deficit <= loss * 1e-6) {
    return {.epsilon = std::max(value.real(), least_constant),
            .conductivity = loss * kTwoPi * frequency * kVacuumPermittivity};
  }
  // A Drude term. The least constant gives it the most damping, and puts its plasma resonance furthest off.
  const double damping = frequency * std::min(loss / deficit, kMostDamping);
  const double left = std::max(0.0, loss - deficit * damping / frequency);
  return {.epsilon = least_constant,
          .conductivity = loss > deficit * kMostDamping ? left * kTwoPi * frequency * kVacuumPermittivity : 0,
          .poles = {{deficit * (frequency * frequency + damping * damping), 0, damping}}};
}

// A pole without its weight, 1 / (stiffness − f² − i·damping·f), in units of the highest frequency.
struct PoleShape {
  double stiffness = 0;
  double damping = 0;

  [[nodiscard]] Complex at(double f) const { return reciprocal({stiffness - f * f, -damping * f}); }
};

// The weights are of the constant, the conductivity, and then each resonance.
struct Trial {
  static constexpr std::size_t kFirstPole = 2;

  std::vector<PoleShape> resonances;
  std::vector<double> weights;
  LeastSquares::Column residual;
  double cost = 0;
};

class Fitter {
 public:
  Fitter(std::span<const double> frequencies, std::span<const Complex> values, double least_constant,
         LossTolerance loss)
      : unit_(std::ranges::max(frequencies)), least_constant_(least_constant) {
    double largest = 1e-100;
    for (const Complex value : values) largest = std::max(largest, std::abs(value));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double size = std::max(std::abs(values[i]), 1e-9 * largest);
      const double leeway = std::max(loss.of_itself * values[i].imag(), loss.of_value * size);
      samples_.push_back({frequencies[i] / unit_, values[i], 1 / size, std::max(1 / size, kFitTolerance / leeway)});
    }
    std::ranges::sort(samples_, {}, &Sample::frequency);
  }

  [[nodiscard]] Fit judged(Material material) const {
    double error = 0;
    for (const Sample& sample : samples_) {
      const Complex miss = material.permittivity(sample.frequency * unit_) - sample.value;
      error = std::max({error, std::abs(miss) * sample.real_weight, std::abs(miss.imag()) * sample.imaginary_weight});
    }
    return {std::move(material), error};
  }

  [[nodiscard]] Fit judged(const Trial& trial) const {
    Material material{.epsilon = least_constant_ + trial.weights[0],
                      .conductivity = trial.weights[1] * kTwoPi * unit_ * kVacuumPermittivity};
    for (std::size_t i = 0; i < trial.resonances.size(); ++i) {
      const auto [stiffness, damping] = trial.resonances[i];
      if (const double weight = trial.weights[Trial::kFirstPole + i]; weight > 0)
        material.poles.push_back({weight * unit_ * unit_, std::sqrt(stiffness) * unit_, damping * unit_});
    }
    return judged(std::move(material));
  }

  [[nodiscard]] Trial weighed(const std::vector<PoleShape>& resonances) const {
    return weighed(resonances, system(resonances));
  }

  [[nodiscard]] Trial with_another_pole(const Trial& before) const {
    constexpr std::size_t kStarts = 3;
    std::vector<PoleShape> resonances;
    for (std::size_t i = 0; i < before.resonances.size(); ++i) {
      if (before.weights[Trial::kFirstPole + i] > 0) resonances.push_back(before.resonances[i]);
    }
    LeastSquares squares = system(resonances);
    std::vector<Trial> starts;
    for (const PoleShape& guess : guesses()) {
      resonances.push_back(guess);
      squares.push(column([&](double f) { return guess.at(f); }));
      starts.push_back(weighed(resonances, squares));
      squares.pop();
      resonances.pop_back();
    }
    std::ranges::stable_sort(starts, {}, &Trial::cost);
    // Many poles fit a few tones, so the first to be tried is one that cannot ring near them.
    const bool metallic = samples_.front().value.real() < least_constant_;
    const auto quiet = std::ranges::find_if(starts, [&](const Trial& each) {
      return metallic ? each.resonances.back().stiffness == 0 : each.resonances.back().stiffness >= 4;
    });
    std::rotate(starts.begin(), quiet, quiet + 1);
    Trial best = before;
    for (std::size_t i = 0; i < kStarts; ++i) {
      if (Trial trial = polished(starts[i]); trial.cost < best.cost) best = std::move(trial);
      if (judged(best).error <= kFitTolerance) break;
    }
    return best;
  }

  // A pole that was chosen early may be needless once the later ones have settled.
  [[nodiscard]] Trial pruned(Trial trial) const {
    while (trial.resonances.size() > 2) {
      std::vector<Trial> fewer;
      for (std::size_t i = 0; i < trial.resonances.size(); ++i) {
        std::vector<PoleShape> others = trial.resonances;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        fewer.push_back(weighed(others));
      }
      Trial best = polished(std::ranges::min(fewer, {}, &Trial::cost));
      if (judged(best).error > kFitTolerance) break;
      trial = std::move(best);
    }
    return trial;
  }

 private:
  struct Sample {
    double frequency;
    Complex value;
    double real_weight;
    double imaginary_weight;
  };

  // Which of a resonance's two numbers a column of the Jacobian stands for.
  struct Freedom {
    std::size_t resonance;
    double PoleShape::* member;
  };

  template <class Response>
  [[nodiscard]] LeastSquares::Column column(const Response& response) const {
    LeastSquares::Column rows(2 * samples_.size());
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const Complex value = response(samples_[i].frequency);
      rows[2 * i] = value.real() * samples_[i].real_weight;
      rows[2 * i + 1] = value.imag() * samples_[i].imaginary_weight;
    }
    return rows;
  }

  [[nodiscard]] LeastSquares::Column term(const std::vector<PoleShape>& resonances, std::size_t i) const {
    if (i >= Trial::kFirstPole) return column([&](double f) { return resonances[i - Trial::kFirstPole].at(f); });
    return column([&](double f) { return i == 0 ? Complex(1) : Complex(0, 1 / f); });
  }

  [[nodiscard]] LeastSquares system(const std::vector<PoleShape>& resonances) const {
    LeastSquares::Column target;
    target.reserve(2 * samples_.size());
    for (const Sample& sample : samples_) {
      target.push_back((sample.value.real() - least_constant_) * sample.real_weight);
      target.push_back(sample.value.imag() * sample.imaginary_weight);
    }
    LeastSquares squares(std::move(target));
    for (std::size_t i = 0; i < Trial::kFirstPole + resonances.size(); ++i) squares.push(term(resonances, i));
    return squares;
  }

  static Trial weighed(const std::vector<PoleShape>& resonances, const LeastSquares& squares) {
    Trial trial{resonances, squares.non_negative(), {}};
    trial.residual = squares.residual(trial.weights);
    trial.cost = inner_product(trial.residual, trial.residual);
    return trial;
  }

  // Close samples stand for a whole band, so no resonance may be sharp enough to hide between two of them.
  [[nodiscard]] double least_damping(double stiffness) const {
    const double frequency = std::sqrt(stiffness);
    const double lowest = samples_.front().frequency;
    const auto above =
        std::ranges::lower_bound(samples_.begin() + 1, samples_.end() - 1, frequency, {}, &Sample::frequency);
    const double gap = above->frequency - (above - 1)->frequency;
    if (4 * gap > 1 - lowest) return 0;
    const double outside = std::max({0.0, lowest - frequency, frequency - 1});
    return std::sqrt(std::max(0.0, 2 * gap * gap - 2 * outside * outside));
  }

  [[nodiscard]] PoleShape allowed(PoleShape resonance) const {
    resonance.stiffness = std::clamp(resonance.stiffness, 0.0, kHighestResonance * kHighestResonance);
    resonance.damping = std::clamp(resonance.damping, least_damping(resonance.stiffness), kMostDamping);
    return resonance;
  }

  [[nodiscard]] std::vector<PoleShape> guesses() const {
    constexpr int kPlaces = 8;
    const double lowest = samples_.front().frequency;
    std::vector<PoleShape> found;
    const auto add = [&](double frequency, double damping) {
      found.push_back(allowed({frequency * frequency, damping}));
    };
    for (const double width : {0.0, 0.1, 0.5}) {
      for (const double frequency : {4.0, 2.0, 1.3, 0.7 * lowest}) add(frequency, width * frequency);
      add(0, width * lowest);
    }
    for (int i = 0; i < kPlaces; ++i) {
      const double share = (i + 0.5) / kPlaces;
      for (const double width : {0.15, 0.6}) add(std::lerp(lowest, 1.0, share), width * (1 - lowest));
      // Debye's relaxation at a frequency r is an overdamped pole with stiffness / damping = r.
      const double relaxation = lowest / 5 * std::pow(25 / lowest, share);
      add(std::sqrt(relaxation * kMostDamping), kMostDamping);
    }
    return found;
  }

  // The residual as a sum of the terms in use and of the slopes of the resonances, but for those held by a bound.
  [[nodiscard]] LeastSquares linearised(const Trial& trial, std::vector<Freedom>& freedoms) const {
    LeastSquares squares(trial.residual);
    for (std::size_t i = 0; i < trial.resonances.size(); ++i) {
      const PoleShape& resonance = trial.resonances[i];
      const double weight = trial.weights[Trial::kFirstPole + i];
      if (weight == 0) continue;
      for (const auto member : {&PoleShape::stiffness, &PoleShape::damping}) {
        LeastSquares::Column slope = column([&](double f) {
          const Complex value = resonance.at(f);
          return weight * value * value * (member == &PoleShape::stiffness ? Complex(-1) : Complex(0, f));
        });
        PoleShape nudged = resonance;
        nudged.*member += inner_product(slope, trial.residual) > 0 ? 1e-9 : -1e-9;
        if (allowed(nudged).*member == resonance.*member) continue;
        squares.push(std::move(slope));
        freedoms.push_back({i, member});
      }
    }
    for (std::size_t i = 0; i < trial.weights.size(); ++i) {
      if (trial.weights[i] > 0) squares.push(term(trial.resonances, i));
    }
    return squares;
  }

  // By Levenberg and Marquardt's steps.
  [[nodiscard]] Trial polished(Trial trial) const {
    constexpr int kMostSteps = 30;
    constexpr double kGoodEnough = 0.1 * kFitTolerance * kFitTolerance;
    double restraint = 1e-4;
    for (int step = 0, idle = 0; step < kMostSteps && idle < 2 && trial.cost > kGoodEnough; ++step) {
      std::vector<Freedom> freedoms;
      const LeastSquares squares = linearised(trial, freedoms);
      std::vector<double> restraints(freedoms.size() + trial.weights.size());
      const double before = trial.cost;
      while (trial.cost == before) {
        if (restraint > 10) return trial;
        std::fill_n(restraints.begin(), freedoms.size(), restraint);
        const std::vector<double> moves = squares.restrained(restraints);
        std::vector<PoleShape> moved = trial.resonances;
        for (std::size_t i = 0; i < freedoms.size(); ++i) moved[freedoms[i].resonance].*freedoms[i].member += moves[i];
        for (PoleShape& resonance : moved) resonance = allowed(resonance);
        if (Trial next = weighed(moved); next.cost < before) trial = std::move(next);
        restraint *= trial.cost < before ? 0.1 : 10;
      }
      idle = trial.cost > 0.98 * before ? idle + 1 : 0;
    }
    return trial;
  }

  double unit_;  // Hz
  double least_constant_;
  std::vector<Sample> samples_;
};

}  // namespace

Fit fit_response(std::span<const double> frequencies, std::span<const Complex> values, double least_constant,
                 LossTolerance loss) {
  if (frequencies.empty()) return {{.epsilon = least_constant}};
  const Fitter fitter(frequencies, values, least_constant, loss);
  const std::size_t middle = frequencies.size() / 2;
  Fit simple = fitter.judged(exactly_at(frequencies[middle], values[middle], least_constant));
  if (frequencies.size() == 1) return simple;

  Trial trial = fitter.weighed({});
  Fit best = fitter.judged(trial);
  if (best.error <= kFitTolerance) return best;
  if (simple.error <= kFitTolerance) return simple;
  // Short of the tolerance it goes by the sum of squares, since one value that no pole can meet may hold the worst
  // error.
  double best_cost = trial.cost;
  for (int poles = 1, idle = 0; poles <= kMostPoles && idle < 2; ++poles) {
    const double before = trial.cost;
    trial = fitter.with_another_pole(trial);
    Fit fit = fitter.judged(trial);
    if (fit.error <= kFitTolerance) return fitter.judged(fitter.pruned(trial));
    const auto more = static_cast<double>(std::ssize(fit.material.poles) - std::ssize(best.material.poles));
    if (trial.cost * std::pow(kWorthOfAPole, more) < best_cost) {
      best = std::move(fit);
      best_cost = trial.cost;
    }
    idle = trial.cost * kWorthOfAPole > before ? idle + 1 : 0;
  }
  return best;
}

}  // namespace phasor::waves
