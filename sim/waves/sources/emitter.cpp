#include "sim/waves/sources/emitter.h"

namespace phasor::waves {

void Emitter::change(const Source& source) {
  if (source == source_) return;
  waveform_.change(source.signal);
  injections_.reset();
  source_ = source;
}

template <class Kind>
std::vector<Injection> Emitter::lay_out(const Kind& kind, const SourceSetting& setting) {
  std::vector<Injection> injections;
  problem_.clear();
  if constexpr (requires { typename Kind::Feed; }) {
    using Feed = Kind::Feed;
    Feed& feed = std::holds_alternative<Feed>(feed_) ? std::get<Feed>(feed_) : feed_.emplace<Feed>();
    injections = feed.connect(kind, setting);
    if constexpr (requires { feed.problem(); }) problem_ = feed.problem() ? feed.problem() : "";
  } else {
    feed_.emplace<CurrentFeed>();
    injections = CurrentFeed::connect(kind.currents(setting));
    if constexpr (requires { kind.why_silent(); }) problem_ = injections.empty() ? kind.why_silent() : "";
  }
  std::ranges::stable_sort(injections, {}, &Injection::place);
  return injections;
}

// A plane wave has the longest boundary of all, and most edits leave that alone.
const std::vector<Injection>& Emitter::connect(const Scene& scene, const Medium& medium, Rect changed) {
  if (const auto* plane = std::get_if<PlaneWaveFeed>(&feed_); injections_ && plane && plane->ignores(changed))
    return *injections_;
  injections_ = std::make_shared<const std::vector<Injection>>(std::visit(
      [&](const auto& kind) { return lay_out(kind, {scene, medium, medium.grid(), source_.signal}); }, source_.kind));
  return *injections_;
}

void Emitter::add_charge(double sign, std::map<Place, float>& faces) const {
  if (!injections_ || !std::holds_alternative<CurrentFeed>(feed_)) return;
  for (const auto& [place, term] : *injections_) {
    if (place.component != kCentre)
      faces[place] += static_cast<float>(sign * term.weight * (term.channel == 0 ? sum_.real() : sum_.imag()));
  }
}

void Emitter::emit(std::span<float> channels) {
  const std::int64_t age = waveform_.age();
  const std::complex<double> value = waveform_.next();
  sum_ += value;
  std::visit([&](auto& feed) { feed.emit(value, age, channels); }, feed_);
}

}  // namespace phasor::waves
