#pragma once

#include <string>
#include <string_view>

#include "app/scene/document/node.h"

// A scene or a lesson as it goes to a browser: after the # of an address, or within a page. docs/sharing.md has the
// form.
namespace phasor::io {

struct Link {
  document::Document document;  // whole in itself
  std::size_t step = 0;         // of a lesson
  bool embedded = false;
  bool presenting = false;
};

// Throws InputError.
Link read_link(std::string_view fragment);
std::string to_fragment(const Link& link);

// Throws InputError if `site` is no address, or the link would be too long for a browser.
std::string to_address(std::string_view site, const Link& link);

// Phasor for the browser, as one page that opens no scene of its own. Throws if this copy has none.
std::string blank_page();
std::string to_page(std::string blank, const Link& link);
// Where Phasor for the browser is known to be served, which is only in a page that has come from there.
std::string own_site();

}  // namespace phasor::io
