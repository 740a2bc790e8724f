#pragma once

#include "app/engine/clip.h"
#include "app/engine/engine.h"
#include "app/scene/files/lessons.h"
#include "app/shell/actions.h"
#include "app/shell/files/exporter.h"
#include "app/shell/files/file_dialogs.h"
#include "app/shell/layout.h"

namespace phasor::ui {

// How the window is being shown, which the shell sets before each frame.
struct Showing {
  bool presenting = false;
  bool embedded = false;  // in another page, which is presenting too
  bool in_lesson = false;
  bool asking = false;                 // a lesson's question is open, so theory and measurements are hidden
  std::optional<double> owed_seconds;  // while the window is recorded, what moves advances only by these

  double take_seconds(double passed) { return owed_seconds ? std::exchange(*owed_seconds, 0) : passed; }
};

// The memory has run out, or the GPU is lost. The shell offers a way on, and the scene stays as it is.
struct Rescue {
  std::string cause;
  std::optional<Action> cure;  // the mode's own
};

// What the shell lends to every mode.
struct Services {
  engine::Engine engine;
  edit::Notices notices{};
  io::Preferences preferences{};
  FileDialogs dialogs{notices, preferences};
  Exporter exporter{};
  Showing showing{};
  std::optional<Rescue> rescue{};
  std::optional<document::Document> to_open{};  // in whichever mode shows it
};

// One tab of the window. The shell knows a mode only by this.
class Mode : NonCopyable {
 public:
  struct Traits {
    const char* label;
    const char* help;
    bool has_tools = false;
    bool presents_all = false;  // it needs its bottom bar and smaller type before a class too
  };
  struct Status {
    std::string text;
    std::string detail;
    std::string pointed{};  // what is under the pointer
  };
  // To open something. If that would lose work, the shell asks first.
  struct Offer {
    bool loses_work;
    std::function<void()> take;
  };
  enum class Arrival { opened, lesson_step, lesson_step_in_class };
  // One way to make a video of the mode's scene.
  struct ClipOffer {
    std::string label;
    std::function<void(document::Document&, engine::Clip&)> prepare = [](auto&, auto&) {};
  };

  virtual ~Mode() = default;
  [[nodiscard]] virtual Traits traits() const = 0;
  // What is saved and recovered.
  virtual edit::Work& work() = 0;

  // Each frame begins and ends with these two, whether the mode is shown or not. The second returns the seconds until
  // it needs another.
  virtual void begin_frame(bool shown) = 0;
  virtual double end_frame(bool shown) = 0;
  // The picture and the mode's own panes. Returns what a screenshot takes.
  virtual Box frame(const Layout& layout) = 0;
  // These four go into the current pane.
  virtual void panel() = 0;
  virtual void bottom_controls() = 0;
  virtual void top_controls() {}
  virtual void presenter_controls() {}
  virtual Actions actions() = 0;
  [[nodiscard]] virtual Status status() const = 0;
  // True once all that has been asked for is in the picture.
  [[nodiscard]] virtual bool is_current() const { return true; }
  // So that no handle shows.
  virtual void put_down_tools() {}

  virtual std::optional<Offer> offer_new() { return {}; }
  // Each returns nothing for what is not the mode's own, and may throw InputError.
  virtual std::optional<Offer> offer_file(const std::filesystem::path& file) = 0;
  virtual std::optional<Offer> offer_step(const io::Step& step, Arrival arrival) = 0;
  // It has changes that are more than a click or two to make again.
  [[nodiscard]] virtual bool has_own_work() const = 0;
  // What is shown now, for a lesson; and whether a lesson has it.
  [[nodiscard]] virtual io::Step as_step() const = 0;
  virtual void mark_kept(bool kept) = 0;
  [[nodiscard]] virtual std::vector<ClipOffer> clips() const { return {}; }
  // Starts on a figure of what is shown, for a slide. Only a mode that has clips is asked.
  virtual void export_figure(picture::Size /*size*/, const std::filesystem::path& /*file*/) {}
  // For a screenshot to carry.
  [[nodiscard]] virtual std::optional<document::Document> pictured_scene() const { return {}; }
};

// The window's modes, and which of them is shown.
class Modes {
 public:
  explicit Modes(FileDialogs& dialogs) : dialogs_(dialogs) {}

  [[nodiscard]] Mode& shown() const { return *shown_; }
  void show(Mode& mode) { shown_ = &mode; }
  // Takes the first offer that a mode makes, asking the shown one first, and shows that mode. Returns false if none
  // does.
  bool take_offer(const std::function<std::optional<Mode::Offer>(Mode&)>& ask, const FileDialogs::Then& then = [] {}) {
    Mode* taker = shown_;
    std::optional<Mode::Offer> offer = ask(*taker);
    for (std::size_t i = 0; !offer && i < all.size(); ++i) offer = ask(*(taker = all[i].get()));
    if (!offer) return false;
    const auto take = [this, taker, open = offer->take, then] {
      open();
      show(*taker);
      then();
    };
    offer->loses_work ? dialogs_.ask_then(taker->work(), take) : take();
    return true;
  }

  std::vector<std::unique_ptr<Mode>> all;

 private:
  FileDialogs& dialogs_;
  Mode* shown_ = nullptr;
};

}  // namespace phasor::ui
