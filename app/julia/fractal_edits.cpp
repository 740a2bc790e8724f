#include "app/julia/fractal_edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/scene/document/edits.h"
#include "sim/core/text.h"

namespace phasor::edit {
namespace {

using document::Document;
using document::Node;
using document::schema;
using document::words;

constexpr std::array kPlaceKeys{"kind", "c", "center", "height"};

// As typed, if it was.
Node view_of(const Node* owner, const fractal::FractalScene& scene) {
  Node view = document::table(
      {{"center", point_node(scene.center, scene.height / 1e4)}, {"height", words(scene.height.with_digits(6))}});
  for (const char* key : {"center", "height"}) {
    if (const Node* typed = owner ? owner->find(key) : nullptr) view.set(key, *typed);
  }
  return view;
}

std::vector<Node> between_commas(std::string text) {
  std::ranges::replace(text, ',', '\n');
  std::vector<Node> parts;
  for (const std::string_view part : lines_of(text)) {
    if (!trimmed(part).empty()) parts.push_back(words(std::string(trimmed(part))));
  }
  return parts;
}

bool is_automatic(const std::string& key, const std::string& text) {
  return key == "start" && (trimmed(text).empty() || same_word(text, "auto"));
}

// As the only change to z² + c.
fractal::Formula read_alone(const document::Setup& setup, const std::string& key, const std::string& text) {
  if (is_automatic(key, text)) return {document::kUsualFormula, {}};
  Scope scope = setup.scope;
  for (const std::string& name : fractal::Formula::new_letters(text, scope)) scope.values[name] = {};
  fractal::Formula formula(key == "start" ? document::kUsualFormula : text, scope);
  if (key == "start") formula.start_at(text, scope);
  return formula;
}

void drop_unused_letters(Document& document, const std::vector<fractal::Letter>& before) {
  for (const fractal::Letter& letter : before) {
    Document without = document;
    std::erase_if(without.root.find("parameter")->children,
                  [&](const Node& each) { return each.text_of("name") == letter.name; });
    if (without.root.find("parameter")->children.empty()) without.root.erase("parameter");
    // Without its parameter, i or e would be read as the constant.
    try {
      if (resolve(without).fractal()->scene == resolve(document).fractal()->scene) document = std::move(without);
    } catch (const InputError&) {
      continue;  // something still uses it
    }
  }
}

}  // namespace

Node point_node(const RealPoint& point, const Real& unit) {
  const int decimals = std::max(1, static_cast<int>(std::ceil(-unit.log2() * std::numbers::ln2 / std::numbers::ln10)));
  const auto text = [&](const Real& part) {
    return words(
        std::clamp<Real>(part, -fractal::kLargestCoordinate, fractal::kLargestCoordinate).with_decimals(decimals));
  };
  return document::list({text(point.x), text(point.y)});
}

void set_view(Document& document, bool inset, const fractal::FractalScene& view) {
  const Real height = std::clamp<Real>(view.height, view.smallest_height(), fractal::kLargestHeight);
  const std::string owner = inset ? "inset." : "";
  // A zoom starts from the rounded centre, and errors must not add up to a pixel.
  set_value(document, owner + "center", point_node(view.center, height / 1e7));
  set_value(document, owner + "height", words(height.with_digits(7)));
}

void swap_panes(Document& document, const document::FractalSetup& setup) {
  const Node large = view_of(&document.root, setup.scene);
  const Node small = view_of(document.root.find("inset"), setup.inset.scene);
  set_value(document, schema().fractal.kind, words(setup.scene.mandelbrot ? "julia" : "mandelbrot"));
  for (const Node& value : large.children) set_value(document, "inset." + value.key, value);
  for (const Node& value : small.children) set_value(document, value.key, value);
}

std::optional<Mistake> find_mistake(const document::Setup& setup, const std::string& key, const std::string& text) {
  try {
    read_alone(setup, key, text);
    return std::nullopt;
  } catch (const Mistake& mistake) {
    return mistake;
  } catch (const InputError& error) {
    return Mistake(error.what(), {0, text.size()});
  }
}

void set_formula(Document& document, const document::Setup& setup, const std::string& key, const std::string& text) {
  set_value(document, key, words(text));
  if (is_automatic(key, text)) document.root.erase(key);
  if (key == "formula") document.root.erase("roots");
  const fractal::Formula formula = read_alone(setup, key, text);
  declare_letters(document);
  const document::FractalSetup& before = *setup.fractal();
  const bool built_in = formula.power() == 2 && formula.starts_at_zero();
  for (const bool inset : {false, true}) {
    fractal::FractalScene scene = inset ? before.inset.scene : before.scene;
    scene.formula = formula;
    if (!built_in && scene.height < scene.smallest_height()) set_view(document, inset, document::whole_view(scene));
  }
  if (before.scene.formula && before.scene.roots.empty())
    drop_unused_letters(document, before.scene.formula->letters());
}

void set_rays(Document& document, const std::string& angles) {
  std::vector<Node> rays;
  for (Node& angle : between_commas(angles)) rays.push_back(document::table({{"angle", std::move(angle)}}));
  document.root.erase("ray");
  if (!rays.empty()) document.root.set("ray", document::list(std::move(rays)));
  document.number_entries();
}

void set_roots(Document& document, const document::Setup& setup, const std::string& roots) {
  const fractal::FractalScene& before = setup.fractal()->scene;
  if (trimmed(roots).empty()) {
    document.root.erase("roots");
    return;
  }
  set_value(document, schema().fractal.roots, document::list(between_commas(roots)));
  if (!before.roots.empty()) return;
  for (const char* key : {"formula", "start", "center", "height", "inset", "travel"}) document.root.erase(key);
  set_value(document, schema().fractal.kind, words("julia"));
  set_view(document, false, document::whole_view(resolve(document).fractal()->scene));
  if (before.formula) drop_unused_letters(document, before.formula->letters());
}

std::string roots_text(const Document& document) {
  const Node* roots = document.root.find("roots");
  std::vector<std::string> texts;
  for (const Node& root : roots ? std::span(roots->children) : std::span<const Node>()) {
    if (root.is_scalar()) {
      texts.push_back(root.text);
    } else {
      const std::string& y = root.children[1].text;
      const bool plain = Real::parse(y).has_value();
      texts.push_back(root.children[0].text + (!plain ? "+(" + y + ")i" : (y.starts_with('-') ? "" : "+") + y + "i"));
    }
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

void set_ramp(Document& document, const picture::Ramp& ramp, picture::Pixel inside) {
  std::vector<Node> stops;
  for (const picture::ColourStop& stop : ramp) {
    stops.push_back(document::list(
        {document::scalar(fmt::format("{:.4g}", stop.place)), words(picture::colour_text(stop.colour))}));
  }
  set_value(document, schema().fractal.palette, document::list(std::move(stops)));
  set_value(document, schema().colour.inside, words(picture::colour_text(inside)));
}

Node place_of(const Document& document) {
  Node place;
  for (const char* key : kPlaceKeys) {
    if (const Node* value = document.root.find(key)) place.set(key, *value).comment.clear();
  }
  return place;
}

void go_to(Document& document, const document::FractalSetup& setup, const Node& place) {
  if (same_word(place.text_of("kind"), "mandelbrot") != setup.scene.mandelbrot) swap_panes(document, setup);
  for (const std::string_view key : kPlaceKeys) {
    if (const Node* value = place.find(key)) {
      set_value(document, key, *value);
    } else if (key != "kind") {
      document.root.erase(key);
    }
  }
}

void add_bookmark(Document& document, const std::string& name, const Node& place) {
  Node bookmark = document::table({{"name", words(name)}});
  for (const Node& value : place.children) bookmark.set(value.key, value);
  document.root.ensure("bookmark", Node::Kind::list).children.push_back(std::move(bookmark));
  document.number_entries();
}

void Trail::rest_at(Node place) {
  if (at_ >= 0 && places_[at_] == place) return;
  places_.resize(at_ + 1);
  if (places_.size() == kMostPlaces) places_.erase(places_.begin());
  places_.push_back(std::move(place));
  at_ = std::ssize(places_) - 1;
}

}  // namespace phasor::edit
