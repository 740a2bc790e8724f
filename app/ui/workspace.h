#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/document/schema.h"
#include "app/document/setup.h"
#include "sim/core/stopwatch.h"

namespace phasor::ui {

enum Tab : std::uint8_t { kWavesTab, kJuliaTab };

// A scene that is open in a tab.
struct Page {
  document::Document document;
  std::shared_ptr<const document::Setup> setup;
  std::filesystem::path file;  // empty until it has one
  bool edited = false;
  int start = 0;                // counts its restarts
  double first_wavelength = 0;  // keeps the ends of the wavelength sliders still
};

// An object, a source or a monitor.
struct Selection {
  const document::Section* section = nullptr;
  std::size_t index = 0;

  bool operator==(const Selection&) const = default;
  explicit operator bool() const { return section != nullptr; }
  [[nodiscard]] std::string path() const { return std::string(section->key) + "." + std::to_string(index); }
};

struct Notice {
  std::string text;
  bool is_problem = false;
  Stopwatch age;
};

// What the user has open. Panels read it, and change a scene only by queueing an edit.
class Workspace {
 public:
  using Edit = std::function<void(document::Document&)>;

  explicit Workspace(const document::Document& first);

  [[nodiscard]] const Page& page() const { return pages_[tab]; }
  [[nodiscard]] const document::Setup& setup() const { return *page().setup; }

  void edit(Edit change);
  void set(const std::string& path, document::Node value);
  void set(const std::string& path, const std::string& text) { set(path, document::scalar(text)); }
  void erase(const std::string& path);
  void add(const document::Section& section, document::Node entry);
  void remove(Selection entry);
  void open(const std::function<document::Document()>& load);
  // Does what was queued. An edit that would make the scene wrong is dropped, with a notice.
  void commit();

  void save(const std::filesystem::path& file);
  void switch_to(Tab other) {
    queue_.emplace_back([this, other] { tab = other; });
  }
  void step() {
    playing = false;
    ++steps_asked;
  }
  void restart() { ++pages_[tab].start; }
  void say(std::string text, bool is_problem = false) { notice = {std::move(text), is_problem, {}}; }
  // Runs `work`, and turns a failure into a notice.
  void attempt(const std::function<void()>& work);

  Tab tab = kWavesTab;
  Selection selection;
  bool playing = true;
  int steps_asked = 0;
  Notice notice;

 private:
  void show(const document::Document& document);

  std::array<Page, 2> pages_;
  std::vector<std::function<void()>> queue_;
};

}  // namespace phasor::ui
