#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/engine/engine.h"
#include "app/lab/settings.h"
#include "app/scene/document/setup.h"

namespace phasor::ui {
class Application;
class WaveMode;
}  // namespace phasor::ui

namespace phasor::cli {

struct Options {
  std::string scene;
  std::vector<std::string> settings;
  Backend backend = Backend::automatic;
  int threads = 0;
  std::string output;
  std::string size;
  std::string sweep;
  std::string only;
  std::string base;
  std::optional<double> seconds;
  std::optional<double> frames_per_second;
  std::optional<double> refine;
  bool zoom = false;
  bool figure = false;
  bool light = false;
  bool json = false;
  bool lessons = false;
  bool present = false;
  bool embed = false;
};

struct KernelOptions {
  std::string file;
  std::string name;
  lab::Settings settings;  // empty where the file is to say
  std::vector<std::string> arguments;
  std::string output;
  std::optional<double> deadline;
  bool only_check = false;
  Backend backend = Backend::automatic;
  int threads = 0;
};

struct MarkOptions {
  std::string exercise;
  std::string folder;
};

// Draws the window's frames until the user quits.
void run_window(ui::Application& application);
// Who calls the window's tick(), and whether there is a thread for its engine.
struct WindowHost {
  std::function<void(ui::Application&)> loop = run_window;
  engine::Engine::Thread engine_thread = engine::Engine::Thread::own;
};
// The list of the window's modes. One of them opens with the scene.
ui::WaveMode& add_modes(ui::Application& application, const document::Document& scene);
// What it is to open is read first, so that a mistake is told without a window.
std::unique_ptr<ui::Application> open_application(const document::Document& scene_or_lesson, std::size_t step,
                                                  const Options& options, engine::Engine::Thread thread);

// Parses the arguments and runs the command. Returns the exit status: 0 done, 2 wrong input, 1 anything else.
int main(int argc, const char* const* argv, const WindowHost& host = {});

void open_window(const Options& options, const WindowHost& host);
void render(const Options& options);
// These two are for a browser.
void write_page(const Options& options);
void print_link(const Options& options);
void run(const Options& options);
void extrude(const Options& options);
void kernel(const KernelOptions& options);
void mark(const MarkOptions& options);
void list(const Options& options);
void info();
void bench(const Options& options);

// The scene with the options' settings, and refined as they ask.
document::Document load_scene(const std::string& name, const Options& options, bool is_run_here = true);
// Resolves the document and prints its warnings.
document::Setup resolve_aloud(const document::Document& document);
// From "1920x1080"; nothing if the text is empty.
std::optional<picture::Size> parse_size(const std::string& text);
void warn(const std::string& origin, const std::vector<std::string>& warnings);

}  // namespace phasor::cli
