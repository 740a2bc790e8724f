#include <algorithm>
#include <initializer_list>

#include "app/scene/files/toml.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

// The line's form: each digit is a 0, and there are no comments or spaces, and nothing in quotes.
std::string form_of(std::string_view line) {
  std::string form;
  char quote = 0;
  for (const char letter : line) {
    if (quote == 0 && letter == '#') break;
    const bool quoted = quote != 0;
    if (quoted ? letter == quote : letter == '"' || letter == '\'') quote = quoted ? '\0' : letter;
    if (!quoted && letter != ' ' && letter != '\t') form += letter >= '0' && letter <= '9' ? '0' : letter;
  }
  return form;
}

}  // namespace

std::string_view advice_for(std::string_view line, std::string_view complaint) {
  const std::string form = form_of(line);
  if (has_any(complaint, {"redefine"})) return "give each key and each [section] only once";
  if (has_any(trimmed(line), {"\r"})) return "its lines end in CR alone; save it with LF or CRLF";
  if (has_any(complaint, {"escape", "unicode scalar"})) return R"(write a path with /, or put it in 'single quotes')";
  if (has_any(form, {"“", "”", "‘", "’", "„"}) || has_any(line, {"”"})) return "curly quotes must be straight ones";
  if (has_any(form, {"\u00a0"})) return "a no-break space must be a plain one";
  if (form.starts_with("```")) return "remove the lines of backticks round the scene";
  if (has_any(form, {"−", "–", "—"})) return "outside quotes, a minus sign must be a plain -";
  if (has_any(form, {"=True", "=False", "=TRUE", "=FALSE"})) return "true and false are written in small letters";
  if (has_any(form, {"=.0", "[.0", ",.0", "-.0"})) return "a number needs a digit before its point, as in 0.5";
  if (has_any(form, {"0,0"}) && !has_any(form, {"["}))
    return "a decimal comma must be a point, and thousands take no comma";
  return "a scene is TOML in UTF-8, with words and units in quotes, as in cell = \"20 nm\"";
}

}  // namespace phasor::io
