#include "app/scene/files/files.h"
#include "app/scene/files/links.h"
#include "sim/core/platform/process.h"

namespace phasor::io {

std::string blank_page() {
  constexpr std::size_t kLargestPage = std::size_t{32} << 20U;
  const std::filesystem::path folder = std::filesystem::canonical(own_program()).parent_path();
  for (const char* place : {"page.html", "../share/phasor/page.html"}) {
    if (exists(folder / place)) return read_file(folder / place, kLargestPage);
  }
  throw std::runtime_error("this build cannot write a web page, as a packaged Phasor can; './run package web' lets it");
}

std::string own_site() { return {}; }

}  // namespace phasor::io
