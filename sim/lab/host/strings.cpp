#include "sim/lab/host/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <tuple>

#include "sim/core/text.h"

namespace phasor::lab::host {
namespace {

constexpr char kMarkStart = '\1';
constexpr char kMarkEnd = '\2';
constexpr char kGuessMark = '\3';  // before a value that is not known
constexpr std::size_t kLongestString = std::size_t{2} << 20U;
constexpr std::size_t kMostStringBytes = std::size_t{64} << 20U;

bool is_option(std::string_view text) { return text.starts_with("-D"); }

// Of the last mark before that place, or else of the first.
int line_at(const std::string& text, std::size_t place) {
  std::size_t mark = text.rfind(kMarkStart, place);
  if (mark == kNotFound) mark = text.find(kMarkStart);
  return mark == kNotFound ? 1 : static_cast<int>(std::strtol(&text[mark + 1], nullptr, 10));
}

// A line that was joined from several has the first's number.
CodeString without_marks(const std::string& text) {
  CodeString code;
  for (const std::string_view line : lines_of(text)) {
    const std::size_t start = line.data() - text.data();
    code.lines.push_back(line_at(text, start + std::min(line.find(kMarkStart), line.size())));
    for (bool is_in_mark = false; const char letter : line) {
      is_in_mark = is_in_mark || letter == kMarkStart;
      if (!is_in_mark && letter != kGuessMark) code.text += letter;
      is_in_mark = is_in_mark && letter != kMarkEnd;
    }
    code.text += '\n';
  }
  if (const std::size_t guess = text.find(kGuessMark); guess != kNotFound) {
    code.text +=
        fmt::format("#warning the lab cannot tell a value that the script puts in here, and takes {}\n", kTyped);
    code.lines.push_back(line_at(text, guess));
  }
  return code;
}

bool holds_cuda(const std::string& marked) {
  if (marked.find(kMarkStart) == kNotFound) return is_option(marked);
  const std::string text = without_marks(marked).text;
  const bool has_function = text.find("__global__") != kNotFound || text.find("__device__") != kNotFound;
  return (has_function && text.find_first_of(";{") != kNotFound) || trimmed(text).starts_with("#define ") ||
         trimmed(text).starts_with("#include");
}

std::string text_of(const Cell& value) {
  if (value && value->number)
    return fmt::format("{}{}", *value->number,
                       !value->is_whole && *value->number == std::floor(*value->number) ? ".0" : "");
  return value && value->is_string ? value->text : fmt::format("{}{}", kGuessMark, kTyped);
}

// Where a value goes in a string.
struct Gap {
  std::size_t length = 0;  // zero if none starts here
  std::string name{};      // or a place among the values; empty for the next
};

// Such as %d, %(N)d, {}, {1}, {N:d}, $N or ${N}. The text starts with its mark.
Gap gap_at(std::string_view text) {
  const bool is_bracketed = text[0] == '{' || text.starts_with("%(") || text.starts_with("${");
  const std::size_t start = text[0] != '{' && is_bracketed ? 2 : 1;
  std::size_t end = start;
  while ((is_bracketed || text[0] == '$') && end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) ++end;
  const std::string name(text.substr(start, end - start));
  if (text[0] == '$' && !is_bracketed) return {name.empty() ? 0 : end, name};
  const std::size_t last = text.find_first_not_of(text[0] == '%' ? ").0123456789" : ":.0123456789dfg", end);
  const std::string_view endings = text[0] == '%' ? "sdifgr" : "}";
  return {last != kNotFound && endings.find(text[last]) != kNotFound ? last + 1 : 0, name};
}

std::string filled_in(std::string_view text, char mark, const std::vector<Cell>& values, const Strings::Find& find) {
  std::string result;
  for (std::size_t next = 0; !text.empty() && result.size() < kLongestString;) {
    const bool is_special = text[0] == mark || (mark == '{' && text[0] == '}');
    const bool is_doubled = is_special && text.size() > 1 && text[1] == text[0];
    const auto [length, name] = text[0] == mark && !is_doubled ? gap_at(text) : Gap{};
    if (length == 0) {
      result += text[0];
    } else if (name.empty() || is_digit(name[0])) {
      const std::size_t place = name.empty() ? next++ : std::strtoul(name.c_str(), nullptr, 10);
      result += text_of(place < values.size() ? values[place] : nullptr);
    } else {
      result += text_of(find(name));
    }
    text.remove_prefix(std::max<std::size_t>(length, is_doubled ? 2 : 1));
  }
  return result;
}

// For a string whose filling the reader has not seen. With format(), even a function's own brace is doubled.
std::string finished(const std::string& text, const Strings::Find& find) {
  const std::size_t body = text.find('{', text.find(')', text.find("__global__")));
  if (body != kNotFound && text[body + 1] == '{') return filled_in(text, '{', {}, find);
  for (std::size_t at = 0; (at = text.find_first_of("%$", at)) != kNotFound; ++at) {
    const Gap gap = gap_at(std::string_view(text).substr(at));
    if (gap.length > 0 && !gap.name.empty() && find(gap.name)) return filled_in(text, text[at], {}, find);
  }
  return text;
}

std::string as_directive(const std::string& option) {
  const std::size_t equals = std::min(option.find('='), option.size());
  return fmt::format("#define {} {}", option.substr(2, equals - 2),
                     equals < option.size() ? option.substr(equals + 1) : "1");
}

}  // namespace

std::string line_mark(int line) { return fmt::format("{}{}{}", kMarkStart, line, kMarkEnd); }

Cell Strings::make(std::string text, const std::vector<Cell>& parts) {
  bytes_ += text.size();
  if (text.size() > kLongestString || bytes_ > kMostStringBytes) return unknown();
  for (const Cell& part : parts) {
    if (const auto found = all_.find(part->text); found != all_.end() && part->text != text)
      found->second.is_part = true;
  }
  if (holds_cuda(text)) {
    Use& use = all_.try_emplace(text, Use{unreached, all_.size()}).first->second;
    use.unreached = std::min(use.unreached, unreached);
  }
  return std::make_shared<Value>(Value{.text = std::move(text), .is_string = true});
}

Cell Strings::joined(const std::string& separator, const std::vector<Cell>& parts) {
  std::string text;
  for (const Cell& part : parts) {
    if (text.size() <= kLongestString) text += (&part == parts.data() ? "" : separator) + text_of(part);
  }
  return make(std::move(text), parts);
}

Cell Strings::replaced(const Cell& string, const Cell& old, const Cell& fresh) {
  std::string text = string->text;
  const std::string added = text_of(fresh);
  for (std::size_t at = 0;
       !old->text.empty() && text.size() <= kLongestString && (at = text.find(old->text, at)) != kNotFound;
       at += added.size())
    text.replace(at, old->text.size(), added);
  return make(std::move(text), {string, fresh});
}

Cell Strings::filled(const Cell& string, char mark, const std::vector<Cell>& values, const Find& find) {
  std::vector<Cell> parts = values;
  parts.push_back(string);
  return make(filled_in(string->text, mark, values, find), parts);
}

int Strings::note_compiled(const Cell& string) {
  if (const auto found = all_.find(string->text); found != all_.end()) found->second.is_compiled = true;
  return line_at(string->text, 0);
}

// A function's string is made each time that it is read, so of those with the same last kernel the surest is kept.
std::vector<CodeString> Strings::modules(const Find& find) const {
  const auto doubt_of = [](const Use& use) { return std::tuple(!use.is_compiled, use.unreached, use.order); };
  std::string compiled;
  for (const auto& [text, use] : all_) compiled += use.is_compiled ? text : "";
  std::map<std::pair<int, std::string>, std::string> chosen;
  for (const auto& [text, use] : all_) {
    const bool is_draft = !is_option(text) && compiled.find(line_mark(line_at(text, kNotFound))) != kNotFound;
    if (!use.is_compiled && (use.is_part || is_draft)) continue;
    const auto place = is_option(text) ? std::pair(0, text.substr(0, text.find('=')))
                                       : std::pair(line_at(text, text.rfind("__global__")), std::string());
    std::string& best = chosen[place];
    if (best.empty() || doubt_of(use) < doubt_of(all_.at(best))) best = text;
  }
  std::vector<CodeString> modules;
  for (const std::string& text : chosen | std::views::values)
    modules.push_back(without_marks(is_option(text) ? as_directive(text) : finished(text, find)));
  return modules;
}

}  // namespace phasor::lab::host
