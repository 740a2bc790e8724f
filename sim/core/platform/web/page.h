#pragma once

#include <emscripten/val.h>

namespace phasor {

// The object that web/page.js gives the program. Only the page's own thread may use it.
inline emscripten::val page() { return emscripten::val::module_property("page"); }

}  // namespace phasor
