#pragma once

#include "app/scene/schema/property.h"
#include "sim/core/constants.h"
#include "sim/core/expression.h"
#include "sim/core/text.h"
#include "sim/core/vec2.h"
#include "sim/fractal/real.h"

namespace phasor::document {

inline constexpr int kFormat = 1;

// As suggest(), among the names of some items.
std::string suggest_among(std::string_view word, const auto& items, auto name) {
  std::vector<std::string> names;
  for (const auto& item : items) names.emplace_back(item.*name);
  return suggest(word, names);
}

// Reads one table of a document against its properties. Every mistake is an InputError with file, line and key.
class TableReader {
 public:
  // Of the top of the file. The document and the scope must outlive it.
  TableReader(const Document& document, const Properties& properties, const Scope& scope);

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Scope& scope() const { return *scope_; }
  [[nodiscard]] bool has(const Property& key) const { return node_->find(key.key) != nullptr; }
  [[nodiscard]] const Node& required(const Property& key) const;

  // In SI units, or degrees.
  [[nodiscard]] double quantity(const Property& key) const;
  [[nodiscard]] int integer(const Property& key) const { return whole(quantity(key), key); }
  [[nodiscard]] int whole(double value, const Property& key) const;
  [[nodiscard]] Vec2 pair(const Property& key) const;
  // These two are of an entry in that key's list.
  [[nodiscard]] double evaluate(const Node& value, const Property& key) const;
  [[nodiscard]] Vec2 evaluate_pair(const Node& value, const Property& key) const;
  // A plain number keeps every digit. The key must be there.
  [[nodiscard]] Real exact(const Property& key) const { return evaluate_exactly(required(key), key); }
  [[nodiscard]] RealPoint exact_pair(const Property& key) const;
  [[nodiscard]] std::vector<Vec2> points(const Property& key, std::size_t fewest) const;
  [[nodiscard]] const Option& option(const Property& key) const;
  template <class Value>
  [[nodiscard]] Value choice(const Choice<Value>& key) const {
    return static_cast<Value>(option(key).value);
  }
  [[nodiscard]] bool flag(const Property& key) const;
  // Empty if it is left out.
  [[nodiscard]] std::string text(const Property& key) const { return has(key) ? required_text(key) : ""; }
  [[nodiscard]] std::string required_text(const Property& key) const { return scalar_text(required(key), key); }
  // Parsed but not evaluated. The key must be there.
  [[nodiscard]] Expression expression(const Property& key) const;

  // Into a member, by its type. An angle becomes radians, or a direction.
  void read(const Property& key, double& value) const {
    value = quantity(key) * (key.dimension == kAngle ? kDegree : 1);
  }
  void read(const Property& key, float& value) const;
  void read(const Property& key, int& value) const { value = integer(key); }
  void read(const Property& key, bool& value) const { value = flag(key); }
  void read(const Property& key, Vec2& value) const;
  void read(const Property& key, std::vector<int>& values) const;
  void read(const Property& key, std::string& value) const {
    value = key.options.empty() ? text(key) : option(key).name;
  }
  template <class Value>
  void read(const Choice<Value>& key, Value& value) const {
    value = choice(key);
  }

  // The table under a nested key; an empty one if it is left out.
  [[nodiscard]] TableReader table(const Property& key) const;
  // Those in the list under it.
  [[nodiscard]] std::vector<TableReader> tables(const Property& key) const;
  // None, one, or a list.
  [[nodiscard]] std::vector<TableReader> nested(const Property& key) const;
  // Each is read against the properties that `chooser` picks from among `kinds`.
  [[nodiscard]] std::vector<TableReader> entries(const Property& key, const Property& chooser,
                                                 const std::vector<const Properties*>& kinds) const;
  // False if some number of it works out as NaN, as asin(2) does.
  [[nodiscard]] bool has_values() const;

  [[noreturn]] void fail(const Property& key, const std::string& message) const;
  // Runs `work`, and blames the key for any InputError.
  template <class Work>
  [[nodiscard]] auto at(const Property& key, const Work& work) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail(key, error.what());
    }
  }

 private:
  [[nodiscard]] TableReader child(const Node& node, std::string_view name, const Properties* properties) const;
  [[nodiscard]] std::vector<TableReader> unchecked_tables(const Property& key) const;
  void check_keys() const;
  [[nodiscard]] const std::string& scalar_text(const Node& value, const Property& key) const;
  [[nodiscard]] Real evaluate_exactly(const Node& value, const Property& key) const;
  void require_pair(const Node& value, const Property& key) const;
  [[noreturn]] void fail_at(const Node& value, const Property& key, const std::string& message) const;

  const Document* document_;
  const Node* node_;
  const Properties* properties_;
  const Scope* scope_;
  std::string path_;
};

}  // namespace phasor::document
