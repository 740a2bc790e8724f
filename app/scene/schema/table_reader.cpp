#include "app/scene/schema/table_reader.h"

#include <fmt/format.h>

#include <charconv>

#include "app/scene/schema/schema.h"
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
  const FileKeys& keys = schema().waves;
  const std::string format = node_->text_of(keys.format.key);
  int version = 0;
  std::from_chars(format.data(), format.data() + format.size(), version);
  if (version > kFormat) {
    fail(keys.format,
         fmt::format("this file has format {}, and this Phasor reads up to {}; use a newer Phasor", version, kFormat));
  }
  for (const Property* key : {&keys.format, &keys.order}) static_cast<void>(integer(*key));
  static_cast<void>(option(*find_property(properties, keys.kind.key)));
  static_cast<void>(option(keys.level));
  check_keys();
}

void TableReader::fail_at(const Node& value, const Property& key, const std::string& message) const {
  const std::string name = path_ + (path_.empty() || key.key.empty() ? "" : ".") + std::string(key.key);
  throw InputError(document_->blame(value, name, message));
}

void TableReader::fail(const Property& key, const std::string& message) const {
  const Node* value = node_->find(key.key);
  fail_at(value ? *value : *node_, key, message);
}

void TableReader::check_keys() const {
  if (node_->kind != Node::Kind::table) fail({}, "this must be a table of keys and values");
  for (const Node& value : node_->children) {
    const Property* known = find_property(*properties_, value.key);
    if (!known) fail({value.key}, "unknown key; " + suggest_among(value.key, *properties_, &Property::key));
    if (!known->replaces.empty() && node_->find(known->replaces))
      fail(*known, fmt::format("give either {} or {}, not both", value.key, known->replaces));
    if (known->type == Property::Type::text || known->type == Property::Type::expression)
      static_cast<void>(scalar_text(value, *known));
  }
}

const Node& TableReader::required(const Property& key) const {
  const Node* value = node_->find(key.key);
  if (!value) fail(key, fmt::format("this key is missing; add it ({})", key.help));
  return *value;
}

const std::string& TableReader::scalar_text(const Node& value, const Property& key) const {
  if (!value.is_scalar()) fail_at(value, key, "this takes one value, not a list or a table");
  return value.text;
}

double TableReader::evaluate(const Node& value, const Property& key) const {
  const std::string& typed = scalar_text(value, key);
  if (typed == "nan" || typed == "-nan" || typed == "inf" || typed == "-inf")
    fail_at(value, key, "the value must be a finite number");
  double result = 0;
  try {
    result = Expression(typed).evaluate_as(key.dimension, *scope_);
  } catch (const InputError& error) {
    fail_at(value, key, error.what());
  }
  if (result < key.allowed.low || result > key.allowed.high) {
    fail_at(
        value, key,
        fmt::format("{} is out of range; it must be {} ({})", in_quotes(typed), describe_range(key, result), key.help));
  }
  return result;
}

double TableReader::quantity(const Property& key) const {
  const std::string_view fallback = key.fallback;
  return has(key) || fallback.empty() ? evaluate(required(key), key) : evaluate(scalar(std::string(fallback)), key);
}

int TableReader::whole(double value, const Property& key) const {
  if (std::abs(value - std::round(value)) > 1e-9) fail(key, fmt::format("{} must be a whole number", value));
  return static_cast<int>(std::lround(value));
}

Real TableReader::evaluate_exactly(const Node& value, const Property& key) const {
  const std::string& typed = scalar_text(value, key);
  if (typed.size() > Real::kLongestText)
    fail_at(value, key, fmt::format("this has {} characters, and the limit is {}", typed.size(), Real::kLongestText));
  const std::optional<Real> number = Real::parse(trimmed(plain_signs(typed)));
  const Range allowed = key.allowed;
  return number && *number >= allowed.low && *number <= allowed.high ? *number : evaluate(value, key);
}

void TableReader::require_pair(const Node& value, const Property& key) const {
  if (value.kind == Node::Kind::list && value.children.size() == 2) return;
  fail_at(value, key,
          value.children.size() > 2 ? "this takes two values, [x, y]; a decimal comma must be a point"
                                    : "this takes two values in brackets, [x, y]");
}

Vec2 TableReader::evaluate_pair(const Node& value, const Property& key) const {
  require_pair(value, key);
  return {evaluate(value.children[0], key), evaluate(value.children[1], key)};
}

RealPoint TableReader::exact_pair(const Property& key) const {
  const Node& value = required(key);
  require_pair(value, key);
  return {evaluate_exactly(value.children[0], key), evaluate_exactly(value.children[1], key)};
}

Vec2 TableReader::pair(const Property& key) const {
  if (has(key) || key.fallback.empty()) return evaluate_pair(required(key), key);
  return {quantity(key), quantity(key)};
}

std::vector<Vec2> TableReader::points(const Property& key, std::size_t fewest) const {
  const Node& value = required(key);
  if (value.kind != Node::Kind::list || value.children.size() < fewest || value.children.size() > kMostPoints) {
    fail(key, fmt::format("this takes a list of {} to {} points, [[x, y], [x, y], ...]", fewest, kMostPoints));
  }
  std::vector<Vec2> corners;
  corners.reserve(value.children.size());
  for (const Node& corner : value.children) corners.push_back(evaluate_pair(corner, key));
  return corners;
}

void TableReader::read(const Property& key, std::vector<int>& values) const {
  for (const Node& each : required(key).values()) values.push_back(whole(evaluate(each, key), key));
}

const Option& TableReader::option(const Property& key) const {
  const std::string typed = text(key);
  for (const Option& each : key.options) {
    if (!has(key) || same_word(each.name, typed)) return each;
  }
  fail(key, fmt::format("{} is not known; {}", in_quotes(typed), suggest_among(typed, key.options, &Option::name)));
}

bool TableReader::flag(const Property& key) const {
  const std::string typed = has(key) ? text(key) : std::string(key.fallback);
  if (!same_word(typed, "true") && !same_word(typed, "false")) fail(key, "this must be true or false");
  return same_word(typed, "true");
}

Expression TableReader::expression(const Property& key) const {
  const std::string typed = required_text(key);
  return at(key, [&] { return Expression(typed); });
}

void TableReader::read(const Property& key, float& value) const {
  double exact = 0;
  read(key, exact);
  value = static_cast<float>(exact);
}

void TableReader::read(const Property& key, Vec2& value) const {
  value = key.dimension == kAngle ? direction(quantity(key) * kDegree) : pair(key);
}

TableReader TableReader::child(const Node& node, std::string_view name, const Properties* properties) const {
  TableReader reader = *this;
  reader.node_ = &node;
  reader.properties_ = properties;
  reader.path_ += (path_.empty() ? "" : ".") + std::string(name);
  return reader;
}

TableReader TableReader::table(const Property& key) const {
  static const Node empty{.line = 1};
  const TableReader reader = child(has(key) ? required(key) : empty, key.key, key.inner);
  reader.check_keys();
  return reader;
}

std::vector<TableReader> TableReader::unchecked_tables(const Property& key) const {
  std::vector<TableReader> found;
  if (!has(key)) return found;
  const Node& value = required(key);
  if (value.kind != Node::Kind::list) {
    fail(key, path_.empty()
                  ? fmt::format("this is a list; write each entry under [[{}]], with double brackets", key.key)
                  : "this is a list; write it in brackets, [{ ... }]");
  }
  if (value.children.size() > key.most_entries)
    fail(key, fmt::format("there are {} entries, and the limit is {}", value.children.size(), key.most_entries));
  for (const Node& entry : value.children)
    found.push_back(child(entry, fmt::format("{}.{}", key.key, found.size()), key.inner));
  return found;
}

std::vector<TableReader> TableReader::tables(const Property& key) const {
  std::vector<TableReader> found = unchecked_tables(key);
  for (const TableReader& entry : found) entry.check_keys();
  return found;
}

std::vector<TableReader> TableReader::nested(const Property& key) const {
  if (has(key) && (key.most_entries == 0 || required(key).kind == Node::Kind::table)) return {table(key)};
  return tables(key);
}

bool TableReader::has_values() const {
  return std::ranges::all_of(node_->children, [&](const Node& value) {
    const Property& key = *find_property(*properties_, value.key);
    if (key.dimension == kNumber) return true;
    return std::ranges::none_of(value.values(), [&](const Node& number) {
      return std::isnan(at(key, [&] { return Expression(number.text).evaluate(*scope_).value; }));
    });
  });
}

std::vector<TableReader> TableReader::entries(const Property& key, const Property& chooser,
                                              const std::vector<const Properties*>& kinds) const {
  std::vector<TableReader> found = unchecked_tables(key);
  for (TableReader& entry : found) {
    if (!entry.has(chooser)) {
      // A misspelt chooser is the likelier mistake, so unknown keys are named first.
      Properties any;
      for (const Properties* kind : kinds)
        std::ranges::copy_if(*kind, std::back_inserter(any),
                             [&](const Property& each) { return !find_property(any, each.key); });
      TableReader lenient = entry;
      lenient.properties_ = &any;
      lenient.check_keys();
      entry.fail(chooser, "this key is missing; " + suggest_among("", chooser.options, &Option::name));
    }
    entry.properties_ = kinds.at(entry.option(chooser).value);
    entry.check_keys();
  }
  return found;
}

}  // namespace phasor::document
