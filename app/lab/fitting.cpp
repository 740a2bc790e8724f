#include "app/lab/fitting.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/lab/cpu/run.h"

namespace phasor::lab {
namespace {

constexpr double kTrialSeconds = 0.5;
constexpr int kMostTrials = 48;
constexpr std::size_t kMostFittedBytes = kMostBytes / 8;

bool has_guessed_size(const std::string& name, const Kernel& kernel, const Settings& given) {
  const auto host = std::ranges::find(kernel.host_launch, name, &NamedText::name);
  const auto parameter = std::ranges::find(kernel.parameters, name, &Parameter::name);
  return parameter != kernel.parameters.end() && parameter->is_pointer() && !given.values.contains(name) &&
         (host == kernel.host_launch.end() || host->is_guess);
}

// Try 1 adds an eighth. The next are 2, 3, 4, 8, 16... times as long.
std::size_t length_for_try(std::size_t length, int number) {
  if (number == 1) return length + (length + 7) / 8;
  return number <= 4 ? length * number : length << static_cast<unsigned>(number - 2);
}

// Such as "random:256" or "zeros:16x16", with more elements or rows. Empty if that would be too large.
std::string lengthened(const std::string& text, const Array& array, int number) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos || length_for_try(array.bytes.size(), number) > kMostFittedBytes) return {};
  const std::size_t end = std::min(text.find(','), text.size());
  const std::size_t start = text.find_last_of(":x", end) + 1;
  return fmt::format("{}{}{}", text.substr(0, start), length_for_try(array.shape[0], number), text.substr(end));
}

}  // namespace

Settings fitted(const Settings& all, const Settings& given, const Program& program, const Kernel& kernel,
                const std::filesystem::path& folder) {
  const auto is_guess = [&](const Parameter& each) { return has_guessed_size(each.name, kernel, given); };
  if (std::ranges::none_of(kernel.parameters, is_guess)) return all;
  const Launch first = make_launch(kernel, all, folder);
  Settings trial = all;
  trial.grid = first.layout.grid.text();  // or else it would grow with them
  std::erase(trial.grid, ' ');
  std::map<std::string, int> tries;
  for (int count = 0; count < kMostTrials; ++count) {
    Launch launch = count == 0 ? first : make_launch(kernel, trial, folder);
    launch.deadline = kTrialSeconds;
    launch.steps = 1;
    const std::vector<Fault> faults = run_on_cpu(program, kernel, std::move(launch), 1).faults;
    const auto overrun =
        std::ranges::find_if(faults, [&](const Fault& each) { return has_guessed_size(each.array, kernel, given); });
    if (overrun == faults.end()) break;
    const std::string& name = overrun->array;
    const auto place = std::ranges::find(kernel.parameters, name, &Parameter::name) - kernel.parameters.begin();
    trial.values[name] = lengthened(all.values.at(name), first.arguments[place], ++tries[name]);
    if (trial.values[name].empty()) return all;
  }
  for (const auto& [name, count] : tries) {
    if (count == 1) trial.values[name] = all.values.at(name);
  }
  return trial.values == all.values ? all : trial;
}

void own_up_to_guess(Outcome& outcome, const Kernel& kernel, const Settings& given) {
  if (outcome.faults.empty() || !has_guessed_size(outcome.faults[0].array, kernel, given)) return;
  Fault& fault = outcome.faults[0];
  outcome.failure = fault.text +=
      fmt::format(" But the lab only guessed the size of {}, so it may just need to be longer.", fault.array);
}

}  // namespace phasor::lab
