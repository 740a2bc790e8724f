#include "sim/waves/model/materials/fit.h"

#include <gtest/gtest.h>

#include <functional>

#include "sim/core/constants.h"
#include "sim/waves/model/sent.h"
#include "sim/waves/sources/waveform.h"

namespace phasor::waves {
namespace {

using Response = std::function<std::complex<double>(double)>;

std::vector<double> spread(double low, double high, int count) {
  std::vector<double> frequencies;
  for (int i = 0; i < count; ++i) frequencies.push_back(low * std::pow(high / low, 1.0 * i / (count - 1)));
  return frequencies;
}

Fit fit_of(const Response& response, const std::vector<double>& frequencies, double least_constant = 1) {
  std::vector<std::complex<double>> values;
  std::ranges::transform(frequencies, std::back_inserter(values), response);
  return fit_response(frequencies, values, least_constant);
}

double miss_between_samples(const Material& material, const Response& response, double low, double high) {
  double worst = 0;
  for (const double frequency : spread(low, high, 200))
    worst = std::max(worst, std::abs(material.permittivity(frequency) / response(frequency) - 1.0));
  return worst;
}

TEST(Fit, MeetsOneFrequencyExactlyWithAPoleOnlyWhereItMust) {
  for (const std::complex<double> value : {std::complex(2.25, 0.0), {77, 9}, {-9, 1.5}, {-3, 0}, {0.999, 2}}) {
    const Fit fit = fit_of([&](double) { return value; }, {3e9});
    EXPECT_LT(std::abs(fit.material.permittivity(3e9) / value - 1.0), 1e-12) << value;
    EXPECT_EQ(fit.material.poles.size(), value.real() < 1 ? 1U : 0U) << value;
    EXPECT_GE(fit.material.epsilon, 1) << value;
  }
}

TEST(Fit, FindsAResonanceAgain) {
  const Material truth{.epsilon = 2, .poles = {{3e28, 5e14, 6e13}}};
  const Fit fit = fit_of([&](double frequency) { return truth.permittivity(frequency); }, spread(4e14, 7e14, 17));
  ASSERT_EQ(fit.material.poles.size(), 1U);
  EXPECT_NEAR(fit.material.poles[0].frequency / 5e14, 1, 1e-3);
  EXPECT_NEAR(fit.material.poles[0].damping / 6e13, 1, 1e-3);
}

TEST(Fit, TakesOnePoleForARelaxation) {
  const Response debye = [](double frequency) { return 5.0 + 75.0 / std::complex(1.0, -frequency / 17e9); };
  const Fit fit = fit_of(debye, spread(1e9, 30e9, 17));
  EXPECT_EQ(fit.material.poles.size(), 1U);
  EXPECT_LT(miss_between_samples(fit.material, debye, 1e9, 30e9), kFitTolerance);
}

TEST(Fit, FollowsASkinDepthAtAnyScale) {
  for (const double scale : {1e-9, 1e6}) {
    const Response depth = [&](double frequency) { return std::complex(scale, scale) / std::sqrt(frequency); };
    const Fit fit = fit_of(depth, spread(3e9, 5e9, 17), 0);
    EXPECT_LE(fit.material.poles.size(), 2U);
    EXPECT_LT(miss_between_samples(fit.material, depth, 3e9, 5e9), kFitTolerance);
  }
}

TEST(Fit, PutsNoResonanceAmongTwoTones) {
  const Fit fit = fit_of([](double frequency) { return 2.2 + frequency * 1e-16; }, {4.6e14, 6.7e14});
  EXPECT_LE(fit.error, kFitTolerance);
  ASSERT_EQ(fit.material.poles.size(), 1U);
  EXPECT_GT(fit.material.poles[0].frequency, 1e15);
  EXPECT_EQ(fit.material.poles[0].damping + fit.material.conductivity, 0);
}

TEST(Fit, StaysPassiveAndOwnsUpWhenAskedForGain) {
  const Fit fit = fit_of([](double) { return std::complex(4.0, -1.0); }, spread(1e9, 2e9, 17));
  EXPECT_GT(fit.error, 0.2);
  for (const double frequency : spread(1e7, 1e11, 50)) EXPECT_GE(fit.material.permittivity(frequency).imag(), 0);
}

TEST(Sent, StrengthIsThatOfTheWaveformsTransform) {
  const Signal pulse{.frequency = 1, .bandwidth = 1.2};
  const auto transform = [&](double frequency) {
    Waveform waveform(pulse, 0.01, 0);
    std::complex<double> sum;
    for (int step = 0; !waveform.finished(); ++step)
      sum += waveform.next() * std::polar(1.0, kTwoPi * frequency * step / 100);
    return std::abs(sum);
  };
  for (const double frequency : {0.1, 0.5, 2.0})
    EXPECT_NEAR(spectral_strength(pulse, frequency) / spectral_strength(pulse, 1), transform(frequency) / transform(1),
                1e-4);
  EXPECT_NEAR(spectral_strength({.frequency = 1, .bandwidth = 0.1}, 1), 1, 1e-9);
}

TEST(Sent, FrequenciesCoverTonesPulsesMonitorsAndMotion) {
  Scene scene;
  EXPECT_TRUE(frequencies_in_use(scene).empty());
  scene.sources = {
      {.signal = {.frequency = 3}}, {.signal = {.frequency = 2}}, {.signal = {.frequency = 9}, .enabled = false}};
  EXPECT_EQ(frequencies_in_use(scene), (std::vector{2.0, 3.0}));

  scene.sources = {{.signal = {.frequency = 4, .bandwidth = 2}}};
  EXPECT_DOUBLE_EQ(frequencies_in_use(scene).front(), 3);
  EXPECT_DOUBLE_EQ(frequencies_in_use(scene).back(), 5);
  scene.monitors = {{.band = {2.5, 100, 10}}};
  EXPECT_DOUBLE_EQ(frequencies_in_use(scene).front(), 2.5);
  EXPECT_NEAR(spectral_strength(scene.sources[0].signal, frequencies_in_use(scene).back()), 1.3e-3, 3e-4);

  scene.sources = {{MovingSource{.speed = kLightSpeed / 2}, {.frequency = 3}}};
  EXPECT_DOUBLE_EQ(frequencies_in_use(scene).front(), 2);
  EXPECT_DOUBLE_EQ(frequencies_in_use(scene).back(), 6);
}

}  // namespace
}  // namespace phasor::waves
