#include "app/scene/schema/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/core/text.h"

namespace phasor::document {
namespace {

constexpr std::size_t kMostPoints = 10000;

std::string describe_range(const Property& property, double value) {
  const Range range = property.allowed;
  if (range.low == kTiny && value <= 0) return "above zero";
  const bool low = value < range.low;
  return (low ? "at least " : "at most ") + format_quantity(low ? range.low : range.high, property.dimension);
}

}  // namespace

TableReader::TableReader(const Document& document, const Properties& properties, const Scope& scope)
    : document_(&document), node_(&document.root), properties_(&properties), scope_(&scope) {
  // A newer file may have keys that this version lacks, so its format is the cause to name.
  const std::string format = node_->text_of("format");
  int version = 0;
  std::from_chars(format.data(), format.data() + format.size(), version);
  if (version > kFormat) {
    fail("format",
         fmt::format("this file has format {}, and this Phasor reads up to {}; use a newer Phasor", version, kFormat));
  }
  static_cast<void>(integer("format"));
  static_cast<void>(choice("kind"));
  check_keys();
}

void TableReader::fail_at(const Node& value, std::string_view key, const std::string& message) const {
  const std::string name = path_ + (path_.empty() || key.empty() ? "" : ".") + std::string(key);
  throw InputError(document_->blame(value, name, message));
}

void TableReader::fail(std::string_view key, const std::string& message) const {
  const Node* value = node_->find(key);
  fail_at(value ? *value : *node_, key, message);
}

void TableReader::check_keys() const {
  if (node_->kind != Node::Kind::table) fail("", "this must be a table of keys and values");
  for (const Node& value : node_->children) {
    const Property* known = find_property(*properties_, value.key);
    if (known && !known->replaces.empty() && has(known->replaces)) {
      fail(value.key, fmt::format("give either {} or {}, not both", value.key, known->replaces));
    }
    if (known) continue;
    std::vector<std::string> keys;
    for (const Property& each : *properties_) keys.emplace_back(each.key);
    fail(value.key, "unknown key; " + suggest(value.key, keys));
  }
}

const Property& TableReader::property(std::string_view key) const {
  const Property* found = find_property(*properties_, key);
  if (!found) throw std::logic_error("the schema lacks " + std::string(key));
  return *found;
}

const Node& TableReader::required(std::string_view key) const {
  const Node* value = node_->find(key);
  if (!value) fail(key, fmt::format("this key is missing; add it ({})", property(key).help));
  return *value;
}

const std::string& TableReader::scalar_text(const Node& value, std::string_view key) const {
  if (!value.is_scalar()) fail_at(value, key, "this takes one value, not a list or a table");
  return value.text;
}

double TableReader::evaluate(const Node& value, std::string_view key) const {
  const Property& described = property(key);
  const std::string& typed = scalar_text(value, key);
  if (typed == "nan" || typed == "-nan" || typed == "inf" || typed == "-inf")
    fail_at(value, key, "the value must be a finite number");
  double result = 0;
  try {
    result = Expression(typed).evaluate_as(described.dimension, *scope_);
  } catch (const InputError& error) {
    fail_at(value, key, error.what());
  }
  if (result < described.allowed.low || result > described.allowed.high) {
    fail_at(value, key,
            fmt::format("{} is out of range; it must be {} ({})", in_quotes(typed), describe_range(described, result),
                        described.help));
  }
  return result;
}

double TableReader::quantity(std::string_view key) const {
  const std::string_view fallback = property(key).fallback;
  return has(key) || fallback.empty() ? evaluate(required(key), key) : evaluate(scalar(std::string(fallback)), key);
}

std::optional<double> TableReader::optional_quantity(std::string_view key) const {
  return has(key) ? std::optional(quantity(key)) : std::nullopt;
}

int TableReader::whole(double value, std::string_view key) const {
  if (std::abs(value - std::round(value)) > 1e-9) fail(key, fmt::format("{} must be a whole number", value));
  return static_cast<int>(std::lround(value));
}

Real TableReader::evaluate_exactly(const Node& value, std::string_view key) const {
  const std::string& typed = scalar_text(value, key);
  if (typed.size() > Real::kLongestText)
    fail_at(value, key, fmt::format("this has {} characters, and the limit is {}", typed.size(), Real::kLongestText));
  const std::optional<Real> number = Real::parse(trimmed(plain_signs(typed)));
  const Range allowed = property(key).allowed;
  return number && *number >= allowed.low && *number <= allowed.high ? *number : evaluate(value, key);
}

void TableReader::require_pair(const Node& value, std::string_view key) const {
  if (value.kind == Node::Kind::list && value.children.size() == 2) return;
  fail_at(value, key,
          value.children.size() > 2 ? "this takes two values, [x, y]; a decimal comma must be a point"
                                    : "this takes two values in brackets, [x, y]");
}

Vec2 TableReader::evaluate_pair(const Node& value, std::string_view key) const {
  require_pair(value, key);
  return {evaluate(value.children[0], key), evaluate(value.children[1], key)};
}

RealPoint TableReader::exact_pair(std::string_view key) const {
  const Node& value = required(key);
  require_pair(value, key);
  return {evaluate_exactly(value.children[0], key), evaluate_exactly(value.children[1], key)};
}

Vec2 TableReader::pair(std::string_view key) const {
  if (has(key) || property(key).fallback.empty()) return evaluate_pair(required(key), key);
  return {quantity(key), quantity(key)};
}

std::vector<Vec2> TableReader::points(std::string_view key, std::size_t fewest) const {
  const Node& value = required(key);
  if (value.kind != Node::Kind::list || value.children.size() < fewest || value.children.size() > kMostPoints) {
    fail(key, fmt::format("this takes a list of {} to {} points, [[x, y], [x, y], ...]", fewest, kMostPoints));
  }
  std::vector<Vec2> corners;
  corners.reserve(value.children.size());
  for (const Node& corner : value.children) corners.push_back(evaluate_pair(corner, key));
  return corners;
}

std::vector<int> TableReader::integers(std::string_view key) const {
  if (!has(key)) return {};
  const Node& value = required(key);
  std::vector<int> numbers;
  for (const Node& each : value.is_scalar() ? std::span(&value, 1) : value.children)
    numbers.push_back(whole(evaluate(each, key), key));
  return numbers;
}

std::size_t TableReader::choice(std::string_view key) const {
  if (!has(key)) return 0;
  const std::vector<std::string>& choices = property(key).choices;
  const std::string typed = text(key);
  const auto found = std::ranges::find_if(choices, [&](const std::string& each) { return same_word(each, typed); });
  if (found == choices.end()) fail(key, fmt::format("{} is not known; {}", in_quotes(typed), suggest(typed, choices)));
  return static_cast<std::size_t>(found - choices.begin());
}

bool TableReader::flag(std::string_view key) const {
  const std::string typed = has(key) ? text(key) : std::string(property(key).fallback);
  if (!same_word(typed, "true") && !same_word(typed, "false")) fail(key, "this must be true or false");
  return same_word(typed, "true");
}

std::string TableReader::text(std::string_view key) const { return has(key) ? required_text(key) : ""; }

Expression TableReader::expression(std::string_view key) const {
  const std::string typed = required_text(key);
  return at(key, [&] { return Expression(typed); });
}

std::pair<Vec2, Vec2> TableReader::ends() const {
  const Vec2 from = pair("from");
  const Vec2 to = pair("to");
  if (from == to) fail("to", "this must differ from 'from'");
  return {from, to};
}

TableReader TableReader::child(const Node& node, std::string_view name, const Properties& properties) const {
  TableReader fields = *this;
  fields.node_ = &node;
  fields.properties_ = &properties;
  fields.path_ += (path_.empty() ? "" : ".") + std::string(name);
  return fields;
}

TableReader TableReader::table(std::string_view key, const Properties& properties) const {
  static const Node empty{.line = 1};
  const TableReader fields = child(has(key) ? required(key) : empty, key, properties);
  fields.check_keys();
  return fields;
}

std::vector<TableReader> TableReader::unchecked_tables(std::string_view key, const Properties& properties,
                                                       std::size_t most) const {
  std::vector<TableReader> found;
  if (!has(key)) return found;
  const Node& value = required(key);
  if (value.kind != Node::Kind::list) {
    fail(key, path_.empty() ? fmt::format("this is a list; write each entry under [[{}]], with double brackets", key)
                            : "this is a list; write it in brackets, [{ ... }]");
  }
  if (value.children.size() > most)
    fail(key, fmt::format("there are {} entries, and the limit is {}", value.children.size(), most));
  for (const Node& entry : value.children)
    found.push_back(child(entry, fmt::format("{}.{}", key, found.size()), properties));
  return found;
}

std::vector<TableReader> TableReader::tables(std::string_view key, const Properties& properties,
                                             std::size_t most) const {
  std::vector<TableReader> found = unchecked_tables(key, properties, most);
  for (const TableReader& entry : found) entry.check_keys();
  return found;
}

std::vector<TableReader> TableReader::nested(std::string_view key) const {
  const Property& described = property(key);
  if (!has(key)) return {};
  if (described.most_entries == 0 || required(key).kind == Node::Kind::table) return {table(key, described.inner())};
  return tables(key, described.inner(), described.most_entries);
}

bool TableReader::has_values() const {
  return std::ranges::all_of(node_->children, [&](const Node& value) {
    if (property(value.key).dimension == kNumber) return true;
    return std::ranges::none_of(value.is_scalar() ? std::span(&value, 1) : value.children, [&](const Node& number) {
      return std::isnan(at(value.key, [&] { return Expression(number.text).evaluate(*scope_).value; }));
    });
  });
}

std::vector<TableReader> TableReader::entries(const Section& section) const {
  std::vector<TableReader> found =
      unchecked_tables(section.key, section.variants.front().properties, section.most_entries);
  const std::string_view chooser = section.chooser().key;
  for (TableReader& entry : found) {
    if (!entry.has(chooser)) {
      // A misspelt chooser is the likelier mistake, so unknown keys are named first.
      Properties any;
      for (const Variant& variant : section.variants) {
        std::ranges::copy_if(variant.properties, std::back_inserter(any),
                             [&](const Property& each) { return !find_property(any, each.key); });
      }
      TableReader lenient = entry;
      lenient.properties_ = &any;
      lenient.check_keys();
      entry.fail(chooser, "this key is missing; " + suggest("", section.chooser().choices));
    }
    entry.properties_ = &section.variants[entry.choice(chooser)].properties;
    entry.check_keys();
  }
  return found;
}

}  // namespace phasor::document
