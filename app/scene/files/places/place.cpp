#include "app/scene/files/places/place.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <ranges>

#include "sim/core/text.h"
#include "sim/fractal/scene.h"
#include "sim/picture/fractal_look.h"

namespace phasor::io {
namespace {

using document::Node;
using document::words;

constexpr int kMostDigits = 5200;

Node pair_of(const RealPoint& point) {
  return document::list({words(point.x.with_digits(kMostDigits)), words(point.y.with_digits(kMostDigits))});
}

Node palette_of(const std::vector<picture::Pixel>& colours) {
  std::vector<Node> kept;
  const std::size_t count = std::min(colours.size(), picture::kMostColours);
  for (std::size_t i = 0; i < count; ++i)
    kept.push_back(words(picture::colour_text(colours[i * colours.size() / count])));
  return document::list(std::move(kept));
}

std::string after_step(const std::string& z, std::string_view step, const std::string& stored, const Real& power) {
  if (step == "add") return z + " + c";
  if (step == "sqr") return fmt::format("({}^2)", z);
  if (step == "power") return fmt::format("({}^{})", z, power.with_digits(9));
  if (step == "mul") return fmt::format("({}*{})", z, stored);
  if (step == "absx") return fmt::format("(abs(re({0})) + i*im({0}))", z);
  if (step == "absy") return fmt::format("(re({0}) + i*abs(im({0})))", z);
  if (step == "negx") return fmt::format("(-conj({}))", z);
  if (step == "negy") return fmt::format("conj({})", z);
  if (step.starts_with("rot{") && step.ends_with('}'))
    return fmt::format("({}*exp(i*pi*{}/180))", z, number_in(step.substr(4, step.size() - 5), "rot").with_digits(15));
  throw InputError(fmt::format("its formula has the step {}, which Phasor does not know", in_quotes(step)));
}

}  // namespace

void Location::lose_unless(std::string_view number, double plain, const std::string& what) {
  if (!number.empty() && std::abs(number_in(number, what).rounded() - plain) > 1e-6) lost.push_back(what);
}

Real number_in(std::string_view text, std::string_view what) {
  std::string digits(text);
  std::erase_if(digits,
                [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r'; });
  if (const std::optional<Real> number = Real::parse(digits)) return *number;
  throw InputError(text.empty() ? fmt::format("{} is missing", what)
                                : fmt::format("{}: {} is not a number", what, in_quotes(text)));
}

Real positive_number_in(std::string_view text, std::string_view what) {
  if (const Real number = number_in(text, what); number > 0) return number;
  throw InputError(fmt::format("{}: {} must be more than 0", what, in_quotes(text)));
}

std::vector<picture::Pixel> colours_in(const std::vector<std::string_view>& numbers, bool blue_first) {
  std::vector<picture::Pixel> colours;
  for (std::size_t i = 0; i + 3 <= numbers.size(); i += 3) {
    const auto part = [&](std::size_t at) {
      return static_cast<float>(std::clamp(number_in(numbers[i + at], "a colour").rounded(), 0.0, 255.0));
    };
    colours.push_back(picture::to_pixel({part(blue_first ? 2 : 0), part(1), part(blue_first ? 0 : 2)}));
  }
  return colours;
}

std::vector<std::string_view> split_at(std::string_view text, char sign) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, sign)) {
    if (const std::string_view word = trimmed({part.begin(), part.end()}); !word.empty()) parts.push_back(word);
  }
  return parts;
}

std::string formula_of_steps(std::string_view steps, const Real& power) {
  std::string z = "z";
  std::string stored = z;
  for (const std::string_view step : split_at(steps, ' ')) {
    if (step == "store") {
      stored = z;
    } else {
      z = step == "absy" && z == "(abs(re(z)) + i*im(z))" ? "(abs(re(z)) + i*abs(im(z)))"
                                                          : after_step(z, step, stored, power);
    }
    if (z.size() > Expression::kLongestText) throw InputError("its formula has too many steps");
  }
  if (z.starts_with("(z^") && z.find('(', 1) == std::string::npos)
    std::erase_if(z, [](char sign) { return sign == '(' || sign == ')'; });
  return z == "z^2 + c" ? "" : z;
}

document::Document to_document(Location place, const std::string& origin) {
  fractal::FractalScene limits;
  if (!place.formula.empty()) limits.formula.emplace(place.formula, Scope());
  if (place.height < limits.smallest_height()) {
    place.lost.push_back(fmt::format("its height of {}, since this formula's zoom ends at {}",
                                     place.height.with_digits(3), limits.smallest_height().with_digits(3)));
    place.height = limits.smallest_height();
  }
  if (place.iterations && *place.iterations > fractal::kMostIterations) {
    place.lost.push_back(fmt::format("its {} iterations", place.iterations->with_digits(3)));
    place.iterations = fractal::kMostIterations;
  }
  document::Document document{.origin = origin, .root = {}};
  Node& root = document.root;
  root.set("format", document::scalar("1"));
  root.set("kind", words(place.c ? "julia" : "mandelbrot"));
  root.set("title", words(place.title.empty() ? std::filesystem::path(origin).stem().string() : place.title));
  root.set("description", words("A place from " + place.program + "."));
  if (!place.formula.empty()) root.set("formula", words(place.formula));
  root.set("c", pair_of(place.c.value_or(place.center)));
  root.set("center", pair_of(place.center));
  root.set("height", words(place.height.with_digits(15)));
  if (place.iterations) root.set("iterations", document::scalar(place.iterations->with_decimals(0)));
  if (!place.palette.empty()) root.set("palette", palette_of(place.palette));
  root.set("colour", document::table({{"follow", document::scalar("true")}}));
  if (!place.lost.empty())
    document.warnings.push_back(fmt::format("not carried over: {}", fmt::join(place.lost, "; ")));
  return document;
}

}  // namespace phasor::io
