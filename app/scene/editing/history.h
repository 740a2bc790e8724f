#pragma once

#include <deque>
#include <map>
#include <memory>
#include <utility>

#include "app/scene/document/setup.h"
#include "app/scene/files/file_version.h"

namespace phasor::edit {

// What all the versions of one opened scene share.
struct OpenedScene {
  io::FileVersion file;
  document::Node saved;
  double wavelength = 0;  // these keep the ends of sliders still
  double period = 0;
  double amplitude = 1;
  Vec2 size{};
  waves::Mechanics medium{};
  std::map<std::string, std::pair<double, double>> slider_ends{};  // by the parameter's name
};

// One version of a scene.
struct Snapshot {
  document::Document document;
  std::shared_ptr<const document::Setup> setup;
  std::shared_ptr<OpenedScene> origin;
  std::size_t bytes = 0;  // of its text

  [[nodiscard]] bool edited() const { return document.root != origin->saved; }
};

// The versions of a mode's scene, for undo and redo.
class History {
 public:
  // Past this much text, the oldest versions but the very first are forgotten.
  static constexpr std::size_t kMostBytes = std::size_t{16} << 20U;

  [[nodiscard]] const Snapshot& now() const { return versions_[at_]; }
  // As it was when the step that is under way began.
  [[nodiscard]] const Snapshot& before_step() const { return versions_[in_step_ ? at_ - 1 : at_]; }
  [[nodiscard]] bool can_undo() const { return at_ > 0; }
  [[nodiscard]] bool can_redo() const { return at_ + 1 < versions_.size(); }

  // Versions replace each other until the step is ended.
  void record(Snapshot snapshot) {
    if (!in_step_ && !versions_.empty()) ++at_;
    in_step_ = at_ > 0;
    versions_.resize(at_);
    versions_.push_back(std::move(snapshot));
  }

  // For a version that differs only in its comments, which is no step.
  void amend(Snapshot snapshot) { versions_[at_] = std::move(snapshot); }

  void end_step() {
    if (!std::exchange(in_step_, false)) return;
    const Snapshot& before = versions_[at_ - 1];
    if (now().origin == before.origin && now().document.root == before.document.root) versions_.resize(at_--);
    std::size_t bytes = 0;
    for (const Snapshot& snapshot : versions_) bytes += snapshot.bytes;
    for (; bytes > kMostBytes && at_ > 2; --at_) {
      bytes -= versions_[1].bytes;
      versions_.erase(versions_.begin() + 1);
    }
  }

  void undo() {
    end_step();
    if (can_undo()) --at_;
  }

  void redo() {
    end_step();
    if (can_redo()) ++at_;
  }

 private:
  std::deque<Snapshot> versions_;
  std::size_t at_ = 0;
  bool in_step_ = false;
};

}  // namespace phasor::edit
