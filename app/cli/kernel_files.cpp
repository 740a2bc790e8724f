#include "app/cli/kernel_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>

#include "app/lab/examples.h"
#include "app/lab/settings.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::cli {

KernelFile KernelFile::named(const std::string& name) {
  std::error_code ignored;
  const auto status = std::filesystem::status(name, ignored);
  std::vector<std::string> names;
  for (const lab::Example& example : lab::examples()) {
    if (same_word(example.name, name) && !is_regular_file(status)) return {name, example.source, std::nullopt};
    names.push_back(example.name);
  }
  if (!exists(status) && name.find_first_of("./") == std::string::npos)
    throw InputError(fmt::format("{} is neither a file nor an example; {}", in_quotes(name), suggest(name, names)));
  return {name, lab::read_source(name), std::filesystem::path(name).parent_path()};
}

lab::Source KernelFile::source() const { return lab::source_in(folder, text); }

std::vector<std::string> KernelFile::messages_of(const lab::Program& program) const {
  const std::vector<lab::Message> mistakes = mistakes_in_settings(text, program);
  std::vector<std::string> messages;
  for (const lab::Message& message : std::array{program.messages, mistakes} | std::views::join)
    messages.push_back(fmt::format("{}:{}: {}", name, message.line, message.text));
  if (!program.compiled || !mistakes.empty()) throw InputError(fmt::format("{}", fmt::join(messages, "\n")));
  return messages;
}

}  // namespace phasor::cli
