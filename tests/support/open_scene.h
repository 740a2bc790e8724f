#pragma once

#include "app/scene/editing/workspace.h"

namespace phasor::test {

struct OwnNotices {
  edit::Notices told;
};

// A workspace without a window.
class OpenScene : public OwnNotices, public edit::Workspace {
 public:
  explicit OpenScene(const document::Document& first) : Workspace("waves", first, told) {}

  using Workspace::set;
  void set(const std::string& path, const char* text) { set(path, document::scalar(text)); }
};

}  // namespace phasor::test
