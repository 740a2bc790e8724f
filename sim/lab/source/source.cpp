#include "sim/lab/source/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/lab/source/python.h"
#include "sim/lab/source/tokens.h"

namespace phasor::lab {
namespace {

namespace fs = std::filesystem;

// Code that is copied from a web page has no-break spaces. Those in quotes stay.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view kNoBreak = "\u00a0";
  std::string plain;
  for (bool is_quoted = false; !text.empty();) {
    const bool is_replaced = !is_quoted && text.starts_with(kNoBreak);
    is_quoted = text[0] != '\n' && is_quoted != (text[0] == '"');
    plain += is_replaced ? ' ' : text[0];
    text.remove_prefix(is_replaced ? kNoBreak.size() : 1);
  }
  return plain;
}

// Each header goes in once, as if it had #pragma once.
class Gatherer {
 public:
  Gatherer(Source& source, fs::path folder, const ReadHeader& read)
      : source_(source), folder_(std::move(folder)), read_(read) {}

  void add(std::string_view typed, const fs::path& folder, LineOrigin origin) {
    const std::string text = with_plain_spaces(typed);
    std::set<int> directives;
    for (const Token& token : tokens_of(text)) {
      if (token.kind == Token::Kind::directive) directives.insert(token.line);
    }
    for (const std::string_view line : lines_of(text)) {
      ++origin.line_in_file;
      if (origin.file.empty()) origin.line = origin.line_in_file;
      const bool is_directive = directives.contains(origin.line_in_file);
      const bool is_for_notebook = trimmed(line).starts_with("%%");  // such as %%writefile, or %%cuda
      const bool is_done =
          is_for_notebook ||
          (is_directive && (line.find("pragma once") != kNotFound || include(included_by(line), folder, origin.line)));
      source_.text.append(is_done ? "" : line).append("\n");
      source_.origins.push_back(origin);
    }
  }

 private:
  bool include(const std::string& name, const fs::path& folder, int line) {
    if (name.empty() || !read_) return false;
    return std::ranges::any_of(
        std::array{folder, folder_, folder_ / "include", folder_ / ".." / "include"},
        [&](const fs::path& start) { return include_file((start / name).lexically_normal(), name, line); });
  }

  bool include_file(const fs::path& file, const std::string& name, int line) {
    if (seen_.contains(file)) return true;
    const std::optional<std::string> text = read_(file);
    if (!text) return false;
    seen_.insert(file);
    bytes_ += text->size();
    if (bytes_ > kLargestSource || seen_.size() > kMostHeaders)
      throw InputError(
          fmt::format("a source may include {} files at most, of {} MB in all", kMostHeaders, kLargestSource >> 20U));
    add(*text, file.parent_path(), {line, name});
    return true;
  }

  static constexpr std::size_t kMostHeaders = 200;

  Source& source_;
  fs::path folder_;
  const ReadHeader& read_;
  std::set<fs::path> seen_;
  std::size_t bytes_ = 0;
};

// From the lines that say how to launch, such as "//> fill<32> --fmad=false".
void read_requests(std::string_view text, Source& source) {
  for (const std::string_view line : lines_of(text)) {
    const std::string setting = setting_in(line).value_or("");
    if (setting.find(" --fmad=false") != kNotFound || setting.find(" --fmad false") != kNotFound) source.fuses = false;
    if (setting.find('<') < setting.find(' ') && setting.find('>') != kNotFound)
      source.instances.emplace_back(setting.substr(0, setting.rfind('>') + 1));
  }
}

}  // namespace

LineOrigin Source::origin_of(int line) const {
  return origins.empty() ? LineOrigin{1} : origins[std::clamp<std::size_t>(line, 1, origins.size()) - 1];
}

Source gather_source(std::string_view typed, const fs::path& folder, const ReadHeader& read) {
  if (const std::size_t nul = typed.find('\0'); nul != kNotFound)
    throw InputError(fmt::format("line {} has a NUL character, which is not text; delete it",
                                 std::ranges::count(typed.substr(0, nul), '\n') + 1));
  const std::string text = with_plain_spaces(typed);
  Source source;
  read_requests(text, source);
  Gatherer gatherer(source, folder, read);
  if (!is_python(text)) {
    gatherer.add(text, folder, {});
    return source;
  }
  const Script script = read_python(text);
  source.script = script.statements;
  for (const host::CodeString& code : script.kernels) {
    const std::size_t first = source.origins.size();
    gatherer.add(code.text, folder, {});
    for (std::size_t i = first; i < source.origins.size(); ++i) {
      int& line = source.origins[i].line;
      line = code.lines[std::min<std::size_t>(line, code.lines.size()) - 1];
    }
  }
  return source;
}

std::optional<std::string> setting_in(std::string_view line) {
  const std::string plain = with_plain_spaces(line);
  line = trimmed(plain);
  if (line.starts_with('#')) line = trimmed(line.substr(1));
  return line.starts_with("//> ") ? std::optional(std::string(line.substr(4))) : std::nullopt;
}

std::string included_by(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with("include")) return {};
  const std::size_t start = line.find_first_of("\"<");
  const std::size_t end = line.find_first_of("\">", start + 1);
  std::string name(start == kNotFound || end == kNotFound ? "" : line.substr(start + 1, end - start - 1));
  std::ranges::replace(name, '\\', '/');
  return name;
}

}  // namespace phasor::lab
