#include "app/scene/files/csv.h"

#include <fmt/format.h>

namespace phasor::io {
namespace {

std::string csv_text(const std::string& text) {
  // A spreadsheet would take a name that starts so for a formula.
  const bool formula = text.find_first_of("=+-@\t\r") == 0;
  if (!formula && text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string to_csv(const waves::Curve& curve) {
  std::string text = csv_text(curve.x.name);
  for (const waves::Column& column : curve.y) text += ',' + csv_text(column.name);
  text += '\n';
  for (std::size_t row = 0; row < curve.x.values.size(); ++row) {
    if (!std::isnan(curve.x.values[row])) fmt::format_to(std::back_inserter(text), "{}", curve.x.values[row]);
    for (const waves::Column& column : curve.y) {
      text += ',';
      if (!std::isnan(column.values[row])) fmt::format_to(std::back_inserter(text), "{:.9g}", column.values[row] + 0.0);
    }
    text += '\n';
  }
  return text;
}

}  // namespace phasor::io
