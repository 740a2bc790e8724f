#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/scene/editing/entry.h"
#include "app/scene/editing/history.h"
#include "sim/core/stopwatch.h"

namespace phasor::edit {

enum Tab : std::uint8_t { kWavesTab, kJuliaTab };
inline constexpr std::array kTabs{kWavesTab, kJuliaTab};

inline Tab tab_of(const Document& document) { return is_fractal(document) ? kJuliaTab : kWavesTab; }

struct Notice {
  std::string text;
  bool is_problem = false;
  Stopwatch age;
};

// What the user has open. Panels read it, and change a scene only by queueing an edit.
class Workspace {
 public:
  // The setup is the document's own, before the edit.
  using Edit = std::function<void(Document& document, const Setup& setup)>;
  // The same, returning what to select.
  using Addition = std::function<Ids(Document& document, const Setup& setup)>;

  explicit Workspace(const Document& first);

  [[nodiscard]] const History& history() const { return histories_[tab]; }
  [[nodiscard]] const Snapshot& page(Tab of) const { return histories_[of].now(); }
  [[nodiscard]] const Snapshot& page() const { return page(tab); }
  [[nodiscard]] const Setup& setup() const { return *page().setup; }
  [[nodiscard]] bool shows_theory() const { return !asking && setup().waves()->show_theory; }
  [[nodiscard]] int restarts() const { return restarts_; }
  // True if opening another scene in that tab would lose more than the sliders' places in a built-in one.
  [[nodiscard]] bool holds_work(Tab of) const;
  // Ends that the file leaves out stay where they first were, until a value is typed beyond them.
  [[nodiscard]] document::Slider steadied(document::Slider slider) const;
  [[nodiscard]] bool shows(Tab which) const { return tab == which && !in_lab; }

  void edit(Edit change);
  // Later edits are undone apart from earlier ones, even while the user is holding something.
  void begin_step() {
    queue_.emplace_back([this] { histories_[tab].end_step(); });
  }
  // These two start from the document as it was before this step, so each frame of a drag replaces the last.
  void revise(Edit change);
  void add(Addition addition);
  void set(const std::string& path, Node value);
  void set(const std::string& path, const std::string& text) { set(path, document::scalar(text)); }
  void erase(const std::string& path);
  // Of the fractal, whichever tab is shown.
  void set_palette(Node colours);
  void open(Document document);
  // The same, but where only its sliders or its view differ, the waves carry on.
  void glide_to(Document document);
  // Whether a lesson has the scene as it is.
  void mark_kept(bool kept);
  // Unsaved work, which belongs to `file` if that is not empty.
  void recover(Document document, const std::filesystem::path& file, const io::FileVersion& version);
  // Takes in the scene's file as it is now, at once, as a step that can be undone. Throws InputError.
  void reload(Tab of);
  void undo();
  void redo();
  void switch_to(Tab other) {
    queue_.emplace_back([this, other] { bring_up(other); });
  }
  // Does what was queued. An edit that would make the scene wrong is dropped, with a notice. While the user is
  // `holding` something, edits join one step of the history.
  void commit(bool holding = false);

  // Returns false after a failure, which becomes a notice.
  bool save(Tab of, const std::filesystem::path& file);
  bool write(const std::filesystem::path& file, const std::string& bytes);
  bool attempt(const std::function<void()>& work);
  void say(std::string text, bool is_problem = false) { notice = {std::move(text), is_problem, {}}; }

  [[nodiscard]] bool is_selected(int id) const { return std::ranges::count(selection, id) > 0; }
  // Adds it to the selection or takes it out, if `toggle`; else selects it alone.
  void select(int id, bool toggle = false);

  void step(int steps) {
    playing = false;
    steps_asked += steps;
  }
  void restart() { ++restarts_; }

  Tab tab = kWavesTab;
  bool in_lab = false;  // which then hides that tab
  Ids selection;
  bool asking = false;  // a lesson's question is open, so theory and measurements are hidden
  bool playing = true;
  int steps_asked = 0;
  std::optional<double> time_asked;  // on the timeline
  bool scrubbing = false;
  bool dragging = false;  // something on the picture
  Notice notice;

 private:
  void bring_up(Tab other) {
    tab = other;
    in_lab = false;
  }
  void show(Document document);
  void apply(Tab target, const Snapshot& base, const Edit& change);
  void record(Tab target, Snapshot changed);
  void travel(void (History::*way)());

  std::array<History, 2> histories_;
  std::vector<std::function<void()>> queue_;
  int restarts_ = 0;
  bool holding_ = false;
  bool cell_is_held_ = false;  // since some edit of this step
};

}  // namespace phasor::edit
