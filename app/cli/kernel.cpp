#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/kernel_arguments.h"
#include "app/cli/kernel_files.h"
#include "app/lab/array_files.h"
#include "app/lab/budget.h"
#include "app/lab/findings.h"
#include "app/lab/fitting.h"
#include "app/lab/guesses.h"
#include "app/scene/files/output_folder.h"
#include "sim/core/platform/system.h"
#include "sim/core/text.h"
#include "sim/lab/cpu/run.h"

namespace phasor::cli {
namespace {

using lab::Kernel;
using Json = nlohmann::ordered_json;

// The compiler writes "fill<float, 32>", and a user may leave out the space.
bool is_called(const Kernel& kernel, std::string name) {
  std::string own = kernel.name;
  for (std::string* each : {&own, &name}) std::erase(*each, ' ');
  return own == name || kernel.symbol == name;
}

const Kernel& kernel_named(const lab::Program& program, const std::string& name, const std::string& text) {
  std::vector<const Kernel*> found;
  std::vector<std::string> names;
  for (const Kernel& kernel : program.kernels) {
    if (name.empty() ? kernel.host_order == 1 : is_called(kernel, name)) return kernel;
    const bool is_instance = !name.empty() && kernel.name.starts_with(name.substr(0, name.find('<')) + '<');
    if (name.empty() ? !is_reference(kernel, program, text) : is_instance) found.push_back(&kernel);
    names.push_back(kernel.name);
  }
  if (found.size() == 1) return *found[0];
  if (found.empty() && !name.empty())
    throw InputError(fmt::format("--name: there is no kernel {}; {}", in_quotes(name), suggest(name, names)));
  throw InputError(fmt::format("there are several kernels; choose one with --name: {}", fmt::join(names, ", ")));
}

// The command line's, and where it is silent the file's.
lab::Settings given_settings(const KernelOptions& options, const KernelFile& file, const Kernel& kernel) {
  lab::Settings given = written_settings(file.text, kernel);
  for (const auto& [name, member] : lab::kOptions) {
    if (!(options.settings.*member).empty()) given.*member = options.settings.*member;
  }
  add_arguments(options.arguments, kernel, given);
  return given;
}

// What the user has not said is shown, with where it came from.
void tell_of_guesses(const lab::Settings& all, const lab::Settings& given, const Kernel& kernel) {
  const auto is_new = [&](const lab::Parameter& each) {
    return !given.values.contains(each.name) && each.declared.empty();
  };
  if (std::ranges::none_of(kernel.parameters, is_new) &&
      (kernel.host_order == 0 || (!given.grid.empty() && !given.block.empty())))
    return;
  std::vector<std::string> guessed;
  const auto note = [&](const std::string& name) {
    const auto host = std::ranges::find(kernel.host_launch, name, &lab::NamedText::name);
    if (host == kernel.host_launch.end() || host->is_guess) guessed.push_back(name);
  };
  if (given.grid.empty()) note("--grid");
  if (given.block.empty()) note("--block");
  for (const lab::Parameter& each : kernel.parameters) {
    if (is_new(each)) note(each.name);
  }
  const std::string but = guessed.empty() ? "" : fmt::format(", with a guess for {}", fmt::join(guessed, ", "));
  fmt::print(stderr, "{}: {}\n", kernel.host_order > 0 ? "From the host code" + but : "A guess",
             settings_text(kernel, all));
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

// "arg2", "arg2.member", or a variable's own name.
std::string stem_of(const lab::Parameter& parameter) {
  if (parameter.is_variable()) return parameter.name;
  return fmt::format("arg{}{}", parameter.slot,
                     parameter.name.substr(std::min(parameter.name.find('.'), parameter.name.size())));
}

std::optional<io::OutputFolder> output_folder(const KernelOptions& options, const Kernel& kernel,
                                              const lab::Settings& settings, const std::filesystem::path& inputs) {
  if (options.output.empty()) return std::nullopt;
  io::OutputFolder folder(options.output);
  folder.require_writable("findings");
  for (const lab::Parameter& parameter : kernel.parameters) {
    const std::string& value = settings.values.at(parameter.name);
    if (const std::size_t end = lowercase(value).rfind(".npy"); end != kNotFound)
      folder.keep(inputs / value.substr(0, end + 4));
    folder.require_writable(as_file_name(stem_of(parameter)));
  }
  return folder;
}

std::string findings_json(const lab::Outcome& outcome) {
  const auto triple = [](lab::Triple place) { return Json{place.x, place.y, place.z}; };
  Json faults = Json::array();
  for (const auto& [kind, text, where, other, array] : outcome.faults) {
    Json& fault = faults.emplace_back(Json{{"kind", name_of(kind)},
                                           {"line", where && where->line > 0 ? Json(where->line) : Json()},
                                           {"block", where ? triple(where->block) : Json()},
                                           {"thread", where ? triple(where->thread) : Json()}});
    if (other)
      fault.update(
          {{"other", triple(other->thread)}, {"other_block", triple(other->block)}, {"other_line", other->line}});
    fault["text"] = text;
  }
  Json all{{"faults", faults}};
  const auto add_counts = [](Json& to, const lab::LineTraffic* counts) {
    const lab::LineTraffic some = counts ? *counts : lab::LineTraffic{};
    for (const auto& [key, count] : {std::pair("global_sectors", some.sectors()),
                                     {"bank_conflicts", some.bank_conflicts()},
                                     {"global_atomics", some.atomics},
                                     {"divergent_branches", some.branches.divergent},
                                     {"warp_instructions", some.instructions}})
      to[key] = counts ? Json(count) : Json();
  };
  add_counts(all, outcome.traffic ? &outcome.traffic->total : nullptr);
  all["lines"] = outcome.traffic ? Json::array() : Json();
  for (const auto& [line, counts] : outcome.traffic.value_or(lab::Traffic{}).lines) {
    if (line > 0) add_counts(all["lines"].emplace_back(Json{{"line", line}}), &counts);
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void report_arrays(const Kernel& kernel, const lab::Outcome& outcome, std::optional<io::OutputFolder>& folder) {
  for (std::size_t i = 0; i < outcome.arguments.size(); ++i) {
    const lab::Parameter& parameter = kernel.parameters[i];
    if (!parameter.is_array() || (parameter.passing == lab::Parameter::Passing::value && parameter.read_only)) continue;
    fmt::print("{}: {} {}{}\n", stem_of(parameter), parameter.base_type, parameter.name,
               in_brief(outcome.arguments[i]));
    if (folder) folder->write(as_file_name(stem_of(parameter)) + ".npy", lab::to_npy(outcome.arguments[i]));
  }
  std::fflush(stdout);
  fmt::print(stderr, "{}: {}\n", kernel.name, statistics(outcome));
}

// A race alone is told of. Any other fault is thrown.
void report_faults(const std::string& file, const lab::Outcome& outcome) {
  const auto placed = [&](int line, const std::string& text) {
    return line > 0 ? fmt::format("{}:{}: {}", file, line, text) : text;
  };
  std::vector<std::string> texts;
  if (outcome.faults.empty() && !outcome.failure.empty()) texts.push_back(placed(outcome.line, outcome.failure));
  for (const lab::Fault& fault : outcome.faults) {
    const bool is_late = fault.kind == lab::Fault::Kind::deadline;
    texts.push_back(
        placed(fault.line(), fault.text + (is_late ? " If it is only long, give a longer --deadline." : "")));
  }
  if (!outcome.saw_all_races) fmt::print(stderr, "{}\n", lab::kTooLargeForRaces);
  const bool has_only_races =
      std::ranges::count(outcome.faults, lab::Fault::Kind::race, &lab::Fault::kind) == std::ssize(texts);
  if (!has_only_races) throw std::runtime_error(fmt::format("{}", fmt::join(texts, "\n")));
  for (const std::string& text : texts) fmt::print(stderr, "{}\n", text);
}

CudaStatus gpu_for(const KernelOptions& options) {
  const CudaStatus gpu = options.backend == Backend::cpu ? CudaStatus{} : probe_cuda();
  if (options.backend == Backend::cuda && !gpu.usable && !options.only_check)
    throw std::runtime_error(
        fmt::format("--backend cuda needs an NVIDIA GPU, and {}; leave it out to run on the CPU", gpu.detail));
  return gpu;
}

}  // namespace

void kernel(const KernelOptions& options) {
  const KernelFile file = KernelFile::named(options.file);
  lab::Source source = file.source();
  if (options.name.find('<') != kNotFound) source.instances.insert(source.instances.begin(), options.name);
  if (!options.settings.fmad.empty()) source.fuses = options.settings.fmad == "true";
  const CudaStatus gpu = gpu_for(options);
  lab::Workers workers(own_program());
  if (gpu.usable && !options.only_check) workers.start_runner();
  const lab::Program program = workers.compile(source, gpu.usable ? gpu.architecture : lab::kNoGpu);
  for (const std::string& message : file.messages_of(program)) fmt::print(stderr, "{}\n", message);
  if (options.only_check) {
    for (const Kernel& each : program.kernels) fmt::print("{}\n", each.signature());
    if (options.name.empty() && options.arguments.empty()) return;
  }

  const Kernel& kernel = kernel_named(program, options.name, file.text);
  if (options.only_check && options.arguments.empty()) return;
  const lab::Settings given = given_settings(options, file, kernel);
  lab::Settings settings = completed(given, kernel, file.folder.value_or(""));
  if (!options.only_check) settings = fitted(settings, given, program, kernel, file.folder.value_or(""));
  tell_of_guesses(settings, given, kernel);
  lab::Launch launch = make_launch(kernel, settings, file.folder.value_or(""));
  launch.deadline = options.deadline;
  if (options.only_check) return;
  std::optional<io::OutputFolder> folder = output_folder(options, kernel, settings, file.folder.value_or(""));
  const auto on_cpu = [&] {
    return run_on_cpu(program, kernel, launch, options.threads > 0 ? options.threads : usable_cores());
  };
  lab::Outcome outcome = gpu.usable ? workers.run(program, kernel, launch) : on_cpu();
  own_up_to_guess(outcome, kernel, given);
  fmt::print("{}", outcome.printed);
  if (folder && (outcome.failure.empty() || !outcome.faults.empty()))
    folder->write("findings.json", findings_json(outcome));
  if (!outcome.failure.empty()) return report_faults(options.file, outcome);

  report_arrays(kernel, outcome, folder);
  const std::optional<lab::Verdict> verdict = verify({settings.verify, &program, file.text}, kernel, launch, outcome);
  if (verdict) fmt::print(stderr, "{}\n", verdict->text);
  if (!settings.budget.empty() && (!verdict || verdict->agrees)) {
    const std::optional<lab::Traffic> traffic = gpu.usable ? on_cpu().traffic : outcome.traffic;
    if (const auto judged = traffic ? judge_traffic(settings.budget, traffic->total) : std::nullopt)
      fmt::print(stderr, "{}\n", judged->text);
  }
  for (const std::string& finding :
       describe_writers(kernel, gpu.usable ? workers.trace(program, kernel, launch).writers : outcome.writers))
    fmt::print(stderr, "{}\n", finding);
  report_faults(options.file, outcome);
}

}  // namespace phasor::cli
