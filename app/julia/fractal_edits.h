#pragma once

#include <string>
#include <vector>

#include "app/scene/document/setup.h"

// What the explorer does to a fractal's document.
namespace phasor::edit {

// With the digits that are needed to place it within a small part of `unit`.
document::Node point_node(const RealPoint& point, const Real& unit);

// Of the large pane or of the inset. The view is kept within its limits.
void set_view(document::Document& document, bool inset, const fractal::FractalScene& view);
// Exchanges the large pane's picture and the inset's.
void swap_panes(document::Document& document, const document::FractalSetup& setup);

// The key of these two is "formula" or "start". A start that is empty or "auto" is left to the formula.
std::optional<Mistake> find_mistake(const document::Setup& setup, const std::string& key, const std::string& text);
// It adds and drops parameters to suit. A mistake in the text is thrown.
void set_formula(document::Document& document, const document::Setup& setup, const std::string& key,
                 const std::string& text);
// From a list of angles with commas between them.
void set_rays(document::Document& document, const std::string& angles);
// From such a list of complex numbers, which takes the formula's place.
void set_roots(document::Document& document, const document::Setup& setup, const std::string& roots);
std::string roots_text(const document::Document& document);
void set_ramp(document::Document& document, const picture::Ramp& ramp, picture::Pixel inside);

// A place is the plane, c and the view, as a table.
document::Node place_of(const document::Document& document);
void go_to(document::Document& document, const document::FractalSetup& setup, const document::Node& place);
void add_bookmark(document::Document& document, const std::string& name, const document::Node& place);

// The places that the user has rested at, for back and forward.
class Trail {
 public:
  static constexpr std::size_t kMostPlaces = 500;

  void rest_at(document::Node place);
  [[nodiscard]] bool can_go(int steps) const { return at_ + steps >= 0 && at_ + steps < std::ssize(places_); }
  const document::Node& go(int steps) { return places_.at(at_ += steps); }

 private:
  std::vector<document::Node> places_;
  std::ptrdiff_t at_ = -1;
};

}  // namespace phasor::edit
