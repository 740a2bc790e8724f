#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/kernel_files.h"
#include "app/lab/budget.h"
#include "app/lab/examples.h"
#include "app/lab/guesses.h"
#include "sim/core/errors.h"
#include "sim/core/platform/system.h"
#include "sim/core/text.h"
#include "sim/lab/cpu/run.h"

// An answer brings its kernel and the shape of its launch. The arguments, the reference and the budget are the
// exercise's own, whatever the answer's copy of them says.
namespace phasor::cli {
namespace {

namespace fs = std::filesystem;

// The second gives numbers that the student has not seen.
constexpr std::array kMarkingSeeds{"0", "7919"};

struct Mark {
  const char* result = "error";
  std::optional<lab::LineTraffic> traffic{};
  std::string remark{};
};

class Marker {
 public:
  explicit Marker(const std::string& exercise)
      : file_(KernelFile::named(exercise)), program_(workers_.compile(file_.source(), lab::kNoGpu)) {
    for (const std::string& message : file_.messages_of(program_)) fmt::print(stderr, "{}\n", message);
    const auto task = std::ranges::find_if(
        program_.kernels, [&](const lab::Kernel& each) { return !written_settings(file_.text, each).verify.empty(); });
    if (task == program_.kernels.end())
      throw InputError(
          fmt::format("{} is no exercise, since no kernel's //> line names a reference with --verify", exercise));
    task_ = *task;
    settings_ = completed(written_settings(file_.text, task_), task_, file_.folder.value_or(""));
    const lab::Launch launch = make_launch(task_, settings_, file_.folder.value_or(""));
    blaming(exercise, [&] { require_working({settings_.verify, &program_, file_.text}, task_, launch); });
  }

  Mark mark(const fs::path& path) {
    try {
      const KernelFile answer = KernelFile::named(path.string());
      const lab::Program program = workers_.compile(answer.source(), lab::kNoGpu);
      if (const auto error = std::ranges::find_if(program.messages, &lab::Message::is_error); !program.compiled)
        return {.remark = fmt::format("line {}: {}", error->line, error->text)};
      const lab::Kernel* kernel = program.find_kernel(task_.name);
      if (!kernel || !std::ranges::equal(kernel->slots, task_.slots, {}, &lab::Slot::bytes, &lab::Slot::bytes))
        return {.remark = "It has no kernel " + task_.signature()};
      return mark_kernel(program, *kernel, settings_for(*kernel, written_settings(answer.text, *kernel)));
    } catch (const InputError& error) {
      return {.remark = error.what()};
    }
  }

 private:
  [[nodiscard]] lab::Settings settings_for(const lab::Kernel& kernel, const lab::Settings& own) const {
    lab::Settings settings = settings_;
    // It may have renamed the parameters.
    for (std::size_t i = 0; i < std::min(kernel.parameters.size(), task_.parameters.size()); ++i) {
      if (!kernel.parameters[i].is_variable())
        settings.values[kernel.parameters[i].name] = settings_.values.at(task_.parameters[i].name);
    }
    // Where its //> lines are silent, its main() may say.
    lab::Settings shape{.grid = own.grid, .block = own.block, .shared = own.shared, .values = settings.values};
    if (std::ranges::count(kernel.host_launch, "--block", &lab::NamedText::name) > 0)
      shape = completed(shape, kernel, file_.folder.value_or(""));
    for (const auto member : {&lab::Settings::grid, &lab::Settings::block, &lab::Settings::shared}) {
      if (!(shape.*member).empty()) settings.*member = shape.*member;
    }
    return settings;
  }

  [[nodiscard]] Mark mark_kernel(const lab::Program& program, const lab::Kernel& kernel, lab::Settings settings) const {
    Mark made{"right"};
    for (const char* seed : kMarkingSeeds) {
      if (seed != kMarkingSeeds[0]) settings.seed = seed;
      const lab::Launch launch = make_launch(kernel, settings, file_.folder.value_or(""));
      const lab::Outcome outcome = run_on_cpu(program, kernel, launch, usable_cores());
      if (!outcome.faults.empty()) return {"mistake", {}, outcome.faults[0].text};
      if (!outcome.traffic) return {.remark = outcome.failure};
      const lab::Verdict verdict =
          verify({settings_.verify, &program_, file_.text}, kernel, launch, outcome).value_or(lab::Verdict{});
      if (!verdict.agrees) return {"wrong", {}, verdict.text};
      if (!made.traffic) made.traffic = outcome.traffic->total;
    }
    if (const auto judged = judge_traffic(settings_.budget, made.traffic.value_or(lab::LineTraffic{}))) {
      made.result = judged->agrees ? "right" : "slow";
      made.remark = judged->text;
    }
    return made;
  }

  lab::Workers workers_{own_program()};
  KernelFile file_;
  lab::Program program_;
  lab::Kernel task_;
  lab::Settings settings_;
};

// A spreadsheet would take a name that starts with a sign for a formula.
std::string csv_text(const std::string& text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

// Hidden files, such as those that macOS adds to an archive, are not answers; and nor is the exercise itself.
std::vector<fs::path> answers_in(const MarkOptions& options) {
  std::error_code ignored;
  if (!fs::is_directory(options.folder, ignored))
    throw InputError(fmt::format("{} is no folder", in_quotes(options.folder)));
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(options.folder, fs::directory_options::skip_permission_denied)) {
    const fs::path& path = entry.path();
    if (entry.is_regular_file() && lab::is_source_file(path) && !same_word(path.extension().string(), ".cuh") &&
        !path.filename().string().starts_with('.') && !equivalent(path, options.exercise, ignored))
      files.push_back(path);
  }
  if (files.empty()) throw InputError(fmt::format("{} has no .cu or .py file", in_quotes(options.folder)));
  std::ranges::sort(files);
  return files;
}

}  // namespace

void mark(const MarkOptions& options) {
  const std::vector<fs::path> files = answers_in(options);
  Marker marker(options.exercise);
  fmt::print("file,result,sectors,bank_conflicts,atomics,remark\n");
  for (const fs::path& file : files) {
    const auto [result, traffic, remark] = marker.mark(file);
    fmt::print(
        "{},{},{},{}\n", csv_text(file.lexically_relative(options.folder).generic_string()), result,
        traffic ? fmt::format("{},{},{}", traffic->sectors(), traffic->bank_conflicts(), traffic->atomics) : ",,",
        csv_text(remark));
    std::fflush(stdout);
  }
}

}  // namespace phasor::cli
