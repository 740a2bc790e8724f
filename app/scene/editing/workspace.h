#pragma once

#include "app/scene/editing/entry.h"
#include "app/scene/editing/history.h"
#include "app/scene/editing/notices.h"
#include "app/scene/editing/sliders.h"
#include "app/scene/editing/work.h"

namespace phasor::edit {

// The scene that one mode has open, with its history. Panels read it, and change it only by queueing an edit.
class Workspace : public Work {
 public:
  // The setup is the document's own, before the edit.
  using Edit = std::function<void(Document& document, const Setup& setup)>;
  // The same, returning what to select.
  using Addition = std::function<Ids(Document& document, const Setup& setup)>;

  Workspace(const char* id, const Document& first, Notices& told) : notices(told), id_(id) { show(first); }

  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const Snapshot& now() const { return history_.now(); }
  [[nodiscard]] const Setup& setup() const { return *now().setup; }
  // Counts the times that another scene has taken this one's place.
  [[nodiscard]] int openings() const { return openings_; }
  // Ends that the file leaves out stay where they first were, until a value is typed beyond them.
  [[nodiscard]] document::Slider steadied(document::Slider slider) const;

  void edit(Edit change);
  // Later edits are undone apart from earlier ones, even while the user is holding something.
  void begin_step() {
    queue_.emplace_back([this] { history_.end_step(); });
  }
  // These two start from the document as it was before this step, so each frame of a drag replaces the last.
  void revise(Edit change);
  void add(Addition addition);
  void set(const std::string& path, Node value);
  void set(const Property& key, Node value) { set(key.path(), std::move(value)); }
  void set(const Property& key, const std::string& text) { set(key, document::scalar(text)); }
  void set_flag(const Property& key, bool on) { set(key, on ? "true" : "false"); }
  void slide(const document::Slider& slider, const std::string& typed);
  void erase(const std::string& path);
  // A scene that `follows_on` does not count as an opening, so the waves carry on.
  void open(Document document, bool follows_on = false);
  void undo() { travel(&History::undo); }
  void redo() { travel(&History::redo); }
  // Does what was queued. An edit that would make the scene wrong is dropped, with a notice. While the user is
  // `holding` something, edits join one step of the history.
  void commit(bool holding = false);
  // Whether a lesson has the scene as it is.
  void mark_kept(bool kept);

  [[nodiscard]] Kind kind() const override { return {id_, "scene", ".toml"}; }
  [[nodiscard]] std::string title() const override { return setup().title; }
  [[nodiscard]] std::filesystem::path usual_name() const override { return now().document.origin; }
  [[nodiscard]] std::string text() const override;
  [[nodiscard]] bool edited() const override { return now().edited(); }
  bool has_changed() override { return std::exchange(seen_, now().setup) != now().setup; }
  io::FileVersion& file() override { return now().origin->file; }
  void mark_saved() override { now().origin->saved = now().document.root; }
  // At once, as a step that can be undone.
  void reload() override;
  void recover(const std::string& text, const io::FileVersion& file) override;

  [[nodiscard]] bool is_selected(int id) const { return std::ranges::count(selection, id) > 0; }
  // Adds it to the selection or takes it out, if `toggle`; else selects it alone.
  void select(int id, bool toggle = false);

  Ids selection;
  std::optional<NewSlider> offer;  // for a new name that has just been typed
  Notices& notices;

 private:
  void show(Document document, bool follows_on = false);
  void apply(const Snapshot& base, const Edit& change);
  void tell_of_scale(double factor);
  void record(Snapshot changed);
  void travel(void (History::*way)());

  const char* id_;
  History history_;
  std::vector<std::function<void()>> queue_;
  std::shared_ptr<const Setup> seen_;
  int openings_ = 0;
  bool holding_ = false;
  bool cell_is_held_ = false;  // since some edit of this step
};

}  // namespace phasor::edit
