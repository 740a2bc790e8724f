#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <new>

// On Windows, CLI11 brings in these macros.
#undef far
#undef near

#include "app/cli/bench_cases.h"
#include "app/cli/commands.h"
#include "sim/core/errors.h"
#include "sim/core/platform/process.h"
#include "sim/core/text.h"
#include "sim/lab/worker.h"

namespace phasor::cli {
namespace {

constexpr int kWrongInput = 2;
constexpr int kMostThreads = 1024;

// CLI::Range lets "nan" through.
CLI::Validator within(double low, double high) {
  return {[low, high](const std::string& text) {
            const double value = std::strtod(text.c_str(), nullptr);
            return value >= low && value <= high
                       ? ""
                       : fmt::format("{} is not a number from {} to {}", in_quotes(text), low, high);
          },
          ""};
}

void add_processor_options(CLI::App& command, Options& options) {
  command
      .add_option_function<std::string>(
          "--backend",
          [&](const std::string& name) {
            options.backend =
                same_word(name, "cuda") ? Backend::cuda : (same_word(name, "cpu") ? Backend::cpu : Backend::automatic);
          },
          "Where to compute (default: auto)")
      ->check(CLI::IsMember({"auto", "cuda", "cpu"}, CLI::ignore_case));
  command.add_option("--threads", options.threads, "CPU threads (default: every core)")
      ->check(CLI::Range(1, kMostThreads));
}

CLI::Option* add_scene_options(CLI::App& command, Options& options) {
  add_processor_options(command, options);
  command.add_option("--set", options.settings, "Change a value, as in domain.cell=10nm or source.0.phase=90")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--refine", options.refine, "Divide a wave scene's cell by N")
      ->type_name("N")
      ->check(within(1, 64));
  return command.add_option("SCENE", options.scene, "A scene file, or a name from 'phasor list'");
}

CLI::App* add_kernel_command(CLI::App& app, KernelOptions& options) {
  CLI::App* command = app.add_subcommand("kernel", "Compile a CUDA kernel and launch it");
  command->add_option("FILE", options.file, "A .cu or .py file, or the name of an example or an exercise")->required();
  command->add_option("--name", options.name, "Which kernel, if the file has several");
  command->add_option("--grid", options.settings.grid, "Blocks (default: enough for the largest array)")
      ->type_name("X[,Y[,Z]]");
  command->add_option("--block", options.settings.block, "Threads in a block (default: 256)")->type_name("X[,Y[,Z]]");
  command
      ->add_option_function<std::string>(
          "--arg", [&](const std::string& value) { options.arguments.push_back(value); },
          "For each parameter in turn, or as NAME=VALUE: a number, random:N, zeros:N, range:N, [1,2,3] or a .npy file")
      ->trigger_on_parse();
  command->add_option("--shared", options.settings.shared, "Dynamic shared memory")->type_name("BYTES");
  command->add_option("--steps", options.settings.steps, "Launch it this many times, swapping arrays in between")
      ->type_name("N");
  command->add_option("--swap", options.settings.swap, "Which arrays (default: the first two that are alike)")
      ->type_name("A,B");
  command->add_option("--seed", options.settings.seed, "For other random arrays (default: 0)")->type_name("N");
  command->add_option("--fmad", options.settings.fmad, "With false, a product and a sum are rounded apart")
      ->check(CLI::IsMember({"true", "false"}));
  command
      ->add_option("--deadline", options.deadline,
                   "Stop a launch that takes longer (default: 2; on the CPU, 60 while it gets further)")
      ->type_name("SECONDS")
      ->check(within(0.01, 3600));
  command->add_option("--out", options.output, "The folder for arg0.npy, arg1.npy, ... and findings.json")
      ->type_name("DIR");
  command->add_flag("--check", options.only_check, "Only compile, and check the arguments");
  return command;
}

int dispatch(int argc, const char* const* argv, const WindowHost& host) {
  Options options;
  CLI::App app("Live waves, Julia sets and CUDA kernels. With no command, the window opens.", "phasor");
  app.set_version_flag("--version", "Phasor " PHASOR_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // or a path that starts with / would be taken for one
  const CLI::Option* window_scene = add_scene_options(app, options);
  app.add_flag("--present", options.present, "Open in presenter mode");

  CLI::App* picture =
      app.add_subcommand("render", "Make a picture, a figure, a video, a sound or a web page of a scene");
  add_scene_options(*picture, options)->required();
  picture->add_option("-o,--output", options.output, "The .png, .svg, .mp4, .gif, .wav or .html to write")
      ->type_name("FILE")
      ->required();
  picture->add_option("--size", options.size, "In pixels, as in 1920x1080")->type_name("WxH");
  picture->add_option("--seconds", options.seconds, "A video's length (default: 10), or a sound's (default: 3)")
      ->check(within(0.01, 3600));
  picture->add_option("--fps", options.frames_per_second, "Its frames a second (default: 30, or 25 for a GIF)")
      ->check(within(1, 240));
  picture->add_option("--sweep", options.sweep, "In a video, move a setting smoothly, or through N values")
      ->type_name("KEY=FROM:TO[:N]");
  picture->add_flag("--figure", options.figure, "With outlines, labels, scale, colour bar, plots and cards");
  picture->add_flag("--light", options.light, "A figure on white");
  picture->add_flag("--zoom", options.zoom, "In a video, zoom from the whole set to a fractal's view");

  CLI::App* link = app.add_subcommand("link", "Print a link that opens a scene or a lesson in a browser");
  add_scene_options(*link, options)->required();
  link->add_option("--base", options.base, "Where Phasor's site is served")->type_name("URL")->required();
  for (CLI::App* command : {picture, link})
    command->add_flag("--embed", options.embed, "In a browser, show only the picture, its sliders and its cards");

  CLI::App* numbers = app.add_subcommand("run", "Compute a scene and write its numbers");
  add_scene_options(*numbers, options)->required();
  numbers->add_option("--out", options.output, "The folder to write to")->type_name("DIR")->required();
  numbers->add_option("--size", options.size, "Of a fractal, in pixels")->type_name("WxH");

  numbers
      ->add_option("--sweep", options.sweep, "Also run N times, and write a row of measurements for each to sweep.csv")
      ->type_name("KEY=FROM:TO:N");

  CLI::App* deepen = app.add_subcommand("extrude", "Turn a flat scene into one in three dimensions");
  add_scene_options(*deepen, options)->required();
  deepen->add_option("-o,--output", options.output, "The .toml to write")->type_name("FILE")->required();

  KernelOptions kernel_options;
  CLI::App* launch = add_kernel_command(app, kernel_options);
  add_processor_options(*launch, options);
  MarkOptions mark_options;
  CLI::App* marking = app.add_subcommand("mark", "Mark a folder of answers to an exercise of the kernel lab");
  marking->add_option("EXERCISE", mark_options.exercise, "Its file, or the name of a built-in one")->required();
  marking->add_option("FOLDER", mark_options.folder, "With a .cu or .py file for each answer")->required();
  std::string role;
  CLI::App* worker = app.add_subcommand("worker")->group("");  // Phasor starts this itself
  worker->add_option("ROLE", role)->required();

  CLI::App* scenes = app.add_subcommand("list", "Name the built-in scenes");
  scenes->add_flag("--lessons", options.lessons, "The lessons in their place");
  CLI::App* speed = app.add_subcommand("bench", "Measure speed, beside the baselines");
  add_processor_options(*speed, options);
  speed->add_flag("--json", options.json, "Print JSON");
  speed->add_option("--only", options.only, "One group of cases")
      ->transform(CLI::IsMember(
          {"waves", "media", "3d", "3d-scenes", "3d-window", "scaling", "editing", "julia", "lab", "window"},
          CLI::ignore_case));
  const CLI::App* about = app.add_subcommand("info", "Show the version and the back ends");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongInput;
  }
  if (!app.get_subcommands().empty() && *window_scene)
    throw InputError(fmt::format("{} is one word too many; see 'phasor {} --help'",
                                 in_quotes(window_scene->as<std::string>()),
                                 app.get_subcommands().front()->get_name()));
  if (*numbers && options.output.empty())
    throw InputError("--out needs a folder's name; for the current one, write --out .");
  if (*picture) {
    render(options);
  } else if (*link) {
    print_link(options);
  } else if (*numbers) {
    run(options);
  } else if (*deepen) {
    extrude(options);
  } else if (*launch) {
    kernel_options.backend = options.backend;
    kernel_options.threads = options.threads;
    kernel(kernel_options);
  } else if (*marking) {
    mark(mark_options);
  } else if (*worker && role == "first-frame") {
    show_first_frame();
  } else if (*worker) {
    role == "compile" ? lab::serve_compiler() : lab::serve_launches();
  } else if (*scenes) {
    list(options);
  } else if (*speed) {
    bench(options);
  } else if (*about) {
    info();
  } else {
    open_window(options, host);
  }
  return 0;
}

}  // namespace

int main(int argc, const char* const* argv, const WindowHost& host) {
  prepare_process();
  try {
    return dispatch(argc, argv, host);
  } catch (const InputError& error) {
    tell_failure(error.what());
    return kWrongInput;
  } catch (const std::bad_alloc&) {
    tell_failure("phasor: out of memory; use a larger cell or a smaller picture");
  } catch (const std::exception& error) {
    tell_failure(fmt::format("phasor: {}", error.what()));
  }
  return 1;
}

}  // namespace phasor::cli
