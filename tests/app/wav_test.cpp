#include "app/engine/sound/wav.h"
#include <cstring>
#include "app/engine/sound/soundscape.h"
#include "app/scene/files/scenes.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::engine {
namespace {

// Of a file with one channel of 16 bits at 44.1 kHz, which this checks.
std::vector<double> samples_in(const std::string& bytes) {
  const auto number = [&]<class T>(std::size_t at, T value) {
    std::memcpy(&value, &bytes.at(at), sizeof value);
    return value;
  };
  EXPECT_EQ(bytes.substr(0, 4) + bytes.substr(8, 8) + bytes.substr(36, 4), "RIFFWAVEfmt data");
  EXPECT_EQ(number(22, std::int16_t{}), 1);
  EXPECT_EQ(number(24, 0), 44100);
  EXPECT_EQ(number(34, std::int16_t{}), 16);
  EXPECT_EQ(number(40, 0U), bytes.size() - 44);
  std::vector<double> samples;
  for (std::size_t at = 44; at < bytes.size(); at += 2) samples.push_back(number(at, std::int16_t{}) / 32768.0);
  return samples;
}

TEST(Wav, HasTheRightPitchAndBeat) {
  const test::TemporaryFolder folder;
  test::Process render({test::phasor_program(), "render", "beats", "--set", "first=240Hz", "--set", "difference=5Hz",
                        "--set", "domain.size=[32, 4]", "--set", "domain.cell=0.1", "-o", folder / "beats.wav"});
  ASSERT_EQ(render.wait(), 0) << render.err();
  const std::vector<double> samples = samples_in(test::contents_of(folder / "beats.wav"));
  ASSERT_NEAR(static_cast<double>(samples.size()), 3 * 44100, 50);
  EXPECT_NEAR(test::largest(samples), 0.8, 0.01);
  const std::span<const double> steady = std::span(samples).last(2 * 44100UL);
  const auto strength = [&](double frequency) { return std::abs(test::amplitude_at(steady, frequency / 44100)); };
  EXPECT_NEAR(strength(240) / strength(245), 1, 0.05);
  for (const double other : {238.5, 242.5, 246.5, 480.0}) EXPECT_LT(strength(other), 0.01 * strength(240)) << other;

  std::vector<double> loudness;
  for (const double sample : steady) loudness.push_back(sample * sample);
  EXPECT_NEAR(test::peak_near(loudness, 1.0 / 44100, 5.1), 5, 0.01);
}

TEST(Listening, FollowsAProbeFromLoudToQuietWithoutAClick) {
  const waves::Scene scene = resolve(io::load_scene("two-speakers", {"domain.cell=3cm"})).waves()->scene;
  const Soundscape heard = sound_out(test::best_processor(), scene, scene.monitors.at(0).id).finish();
  Voice voice;
  std::vector<float> all;
  const auto play_at = [&](Vec2 place) {
    voice.set(heard.at(place, 1));
    std::vector<float> samples(kSampleRate / 2);
    voice.fill(samples);
    all.insert(all.end(), samples.begin(), samples.end());
    return std::vector<double>(samples.begin() + kSampleRate / 4, samples.end());
  };
  const std::vector<double> loud = play_at({2.5, 0});
  EXPECT_NEAR(test::peak_near(loud, 1.0 / kSampleRate, 610), 600, 0.5);
  // The paths to here differ by half a wavelength.
  EXPECT_LT(test::largest(play_at({2.5, 1.173})), 0.06 * test::largest(loud));
  double steepest = 0;
  for (std::size_t i = 1; i < all.size(); ++i) steepest = std::max<double>(steepest, std::abs(all[i] - all[i - 1]));
  EXPECT_LT(steepest, 1.1 * test::largest(loud) * kTwoPi * 600 / kSampleRate);
}

}  // namespace

}  // namespace phasor::engine
