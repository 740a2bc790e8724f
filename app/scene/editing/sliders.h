#pragma once

#include "app/scene/editing/entry.h"

namespace phasor::edit {

// A value of the scene that is to get a slider.
struct NewSlider {
  std::string path;
  std::string name;
  std::string label;
  Quantity value;
  double low = 0;
  double high = 0;
  bool is_whole = false;
};

// That word, or if it is taken, the word and a number.
std::string free_name(const Setup& setup, const std::string& word);
// Returns the parameter's id. With no path, nothing uses it yet.
int add_slider(Document& document, const NewSlider& slider);
// A wavelength may be typed as a frequency, and the reverse. Ends that a value leaves far behind follow it. Returns as
// set_in_scale() does.
double move_slider(Document& document, const Setup& setup, const document::Slider& slider, const std::string& typed);

}  // namespace phasor::edit
