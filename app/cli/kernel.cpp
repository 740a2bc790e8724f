#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>

#include "app/cli/commands.h"
#include "app/lab/array_files.h"
#include "app/lab/examples.h"
#include "app/lab/findings.h"
#include "app/lab/verdict.h"
#include "app/scene/files/output_folder.h"
#include "sim/core/text.h"
#include "sim/lab/worker.h"

namespace phasor::cli {
namespace {

using lab::Kernel;

std::string source_named(const std::string& name) {
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  std::vector<std::string> names;
  for (const lab::Example& example : lab::examples()) {
    if (same_word(example.name, name) && !is_regular_file(status)) return example.source;
    names.push_back(example.name);
  }
  if (!exists(status) && name.find_first_of("./") == std::string::npos)
    throw InputError(fmt::format("{} is neither a file nor an example; {}", in_quotes(name), suggest(name, names)));
  return lab::read_source(name);
}

const Kernel& kernel_named(const lab::Program& program, const std::string& name) {
  std::vector<const Kernel*> found;
  std::vector<std::string> names;
  for (const Kernel& kernel : program.kernels) {
    if (name.empty() || name == kernel.name || name == kernel.symbol) found.push_back(&kernel);
    names.push_back(kernel.name);
  }
  if (found.size() == 1) return *found[0];
  if (found.empty())
    throw InputError(fmt::format("--name: there is no kernel {}; {}", in_quotes(name), suggest(name, names)));
  throw InputError(fmt::format("there are several kernels; choose one with --name: {}", fmt::join(names, ", ")));
}

// The command line's, and where it is silent the file's.
lab::Settings settings_for(const KernelOptions& options, const std::string& source, const Kernel& kernel) {
  lab::Settings settings = written_settings(source, kernel);
  for (const auto& [name, member] : lab::kOptions) {
    if (!(options.settings.*member).empty()) settings.*member = options.settings.*member;
  }
  const std::size_t given = options.arguments.size();
  const std::size_t needed = kernel.parameters.size();
  if (given == 0 && !settings.values.empty()) return settings;
  if (given != needed) {
    throw InputError(fmt::format(
        "{} takes {} argument{}, and --arg gave {}{}", kernel.signature(), needed, needed == 1 ? "" : "s", given,
        given < needed ? fmt::format("; {} has none", in_quotes(kernel.parameters[given].name)) : ""));
  }
  for (std::size_t i = 0; i < given; ++i) settings.values[kernel.parameters[i].name] = options.arguments[i];
  return settings;
}

std::string in_brief(const lab::Array& array) {
  constexpr std::size_t kAtEachEnd = 3;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < array.count(); ++i) {
    if (i == kAtEachEnd && array.count() > 3 * kAtEachEnd) {
      parts.emplace_back("...");
      i = array.count() - kAtEachEnd;
    }
    parts.push_back(array.text(i));
  }
  return fmt::format("[{}] = {}", fmt::join(array.shape, "]["), fmt::join(parts, ", "));
}

std::optional<io::OutputFolder> output_folder(const KernelOptions& options, const lab::Settings& settings,
                                              const std::filesystem::path& inputs) {
  if (options.output.empty()) return std::nullopt;
  io::OutputFolder folder(options.output);
  for (std::size_t i = 0; const auto& [name, value] : settings.values) {
    folder.keep(inputs / value);
    folder.require_writable(fmt::format("arg{}", i++));
  }
  return folder;
}

void report(const Kernel& kernel, const lab::Outcome& outcome, std::optional<io::OutputFolder>& folder) {
  for (std::size_t i = 0; i < outcome.arguments.size(); ++i) {
    const lab::Parameter& parameter = kernel.parameters[i];
    if (!parameter.is_array) continue;
    fmt::print("arg{}: {} {}{}\n", i, parameter.base_type, parameter.name, in_brief(outcome.arguments[i]));
    if (folder) folder->write(fmt::format("arg{}.npy", i), lab::to_npy(outcome.arguments[i]));
  }
  std::fflush(stdout);
  fmt::print(stderr, "{}: {}\n", kernel.name, statistics(outcome));
}

}  // namespace

void kernel(const KernelOptions& options) {
  const std::string source = source_named(options.file);
  const CudaStatus gpu = options.backend == Backend::cpu ? CudaStatus{false, "--backend cpu was given"} : probe_cuda();
  lab::Workers workers(own_program());
  if (gpu.usable && !options.only_check) workers.start_runner();
  const lab::Program program = workers.compile(source, gpu.usable ? gpu.architecture : lab::kOldestArchitecture);
  const std::vector<lab::Message> mistakes = mistakes_in_settings(source, program);
  std::vector<std::string> messages;
  for (const lab::Message& message : std::array{program.messages, mistakes} | std::views::join)
    messages.push_back(fmt::format("{}:{}: {}", options.file, message.line, message.text));
  if (!program.compiled || !mistakes.empty()) throw InputError(fmt::format("{}", fmt::join(messages, "\n")));
  for (const std::string& message : messages) fmt::print(stderr, "{}\n", message);
  if (options.only_check) {
    for (const Kernel& each : program.kernels) fmt::print("{}\n", each.signature());
    if (options.name.empty() && options.arguments.empty()) return;
  }

  const Kernel& kernel = kernel_named(program, options.name);
  if (options.only_check && options.arguments.empty()) return;
  const lab::Settings settings = settings_for(options, source, kernel);
  const std::filesystem::path inputs =
      options.arguments.empty() ? std::filesystem::path(options.file).parent_path() : "";
  lab::Launch launch = make_launch(kernel, settings, inputs);
  launch.deadline = options.deadline;
  if (options.only_check) return;
  if (!gpu.usable)
    throw std::runtime_error(
        fmt::format("a kernel needs an NVIDIA GPU to run, and {}; --check compiles without one", gpu.detail));
  std::optional<io::OutputFolder> folder = output_folder(options, settings, inputs);
  const lab::Outcome outcome = workers.run(program, kernel, launch);
  fmt::print("{}", outcome.printed);
  if (outcome.line > 0) throw std::runtime_error(fmt::format("{}:{}: {}", options.file, outcome.line, outcome.failure));
  if (!outcome.failure.empty()) throw std::runtime_error(outcome.failure);
  report(kernel, outcome, folder);
  if (const auto verdict = verify(settings.verify, kernel, launch, outcome)) fmt::print(stderr, "{}\n", verdict->text);
  for (const std::string& finding : describe_writers(kernel, workers.trace(program, kernel, launch).writers))
    fmt::print(stderr, "{}\n", finding);
}

}  // namespace phasor::cli
