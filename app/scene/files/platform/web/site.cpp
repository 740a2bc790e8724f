#include "app/scene/files/links.h"
#include "sim/core/platform/web/page.h"

namespace phasor::io {

std::string blank_page() { return page().call<std::string>("blankPage"); }

std::string own_site() { return page()["site"].as<std::string>(); }

}  // namespace phasor::io
