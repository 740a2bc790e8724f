#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/document/node.h"
#include "app/scene/schema/schema.h"
#include "sim/core/errors.h"
#include "sim/core/expression.h"
#include "sim/core/vec2.h"
#include "sim/fractal/real.h"

namespace phasor::document {

// Reads one table of a document against its properties. Every mistake is an InputError with file, line and key.
class TableReader {
 public:
  // The document and the scope must outlive it.
  TableReader(const Document& document, const Properties& properties, const Scope& scope);

  [[nodiscard]] const Document& document() const { return *document_; }
  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Scope& scope() const { return *scope_; }
  [[nodiscard]] bool has(std::string_view key) const { return node_->find(key) != nullptr; }
  // True if the schema gives this kind of table that key.
  [[nodiscard]] bool takes(std::string_view key) const { return find_property(*properties_, key) != nullptr; }
  [[nodiscard]] const Node& required(std::string_view key) const;

  [[nodiscard]] double quantity(std::string_view key) const;
  [[nodiscard]] std::optional<double> optional_quantity(std::string_view key) const;
  [[nodiscard]] int integer(std::string_view key) const { return whole(quantity(key), key); }
  // A list of them, or just one.
  [[nodiscard]] int whole(double value, std::string_view key) const;
  [[nodiscard]] std::vector<int> integers(std::string_view key) const;
  [[nodiscard]] Vec2 pair(std::string_view key) const;
  // A plain number keeps every digit. The key must be there.
  [[nodiscard]] Real exact(std::string_view key) const { return evaluate_exactly(required(key), key); }
  [[nodiscard]] RealPoint exact_pair(std::string_view key) const;
  [[nodiscard]] std::vector<Vec2> points(std::string_view key, std::size_t fewest) const;
  // Of an entry in that key's list.
  [[nodiscard]] Vec2 evaluate_pair(const Node& value, std::string_view key) const;
  // The index among the property's choices.
  [[nodiscard]] std::size_t choice(std::string_view key) const;
  [[nodiscard]] const std::string& word(std::string_view key) const { return property(key).choices[choice(key)]; }
  [[nodiscard]] bool flag(std::string_view key) const;
  // Empty if it is left out.
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] std::string required_text(std::string_view key) const { return scalar_text(required(key), key); }

  // Parsed but not evaluated. The key must be there.
  [[nodiscard]] Expression expression(std::string_view key) const;
  // The points `from` and `to`, which must differ.
  [[nodiscard]] std::pair<Vec2, Vec2> ends() const;

  // An empty table if it is left out.
  [[nodiscard]] TableReader table(std::string_view key, const Properties& properties) const;
  [[nodiscard]] std::vector<TableReader> tables(std::string_view key, const Properties& properties,
                                                std::size_t most) const;
  // The tables under a key whose property names their keys: none, one, or a list.
  [[nodiscard]] std::vector<TableReader> nested(std::string_view key) const;
  // False if some number of it works out as NaN, as asin(2) does.
  [[nodiscard]] bool has_values() const;
  // Each entry is read against the properties of its own variant.
  [[nodiscard]] std::vector<TableReader> entries(const Section& section) const;

  [[noreturn]] void fail(std::string_view key, const std::string& message) const;

  // Runs `work`, and blames the key for any InputError.
  template <class Work>
  [[nodiscard]] auto at(std::string_view key, const Work& work) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail(key, error.what());
    }
  }

 private:
  [[nodiscard]] TableReader child(const Node& node, std::string_view name, const Properties& properties) const;
  [[nodiscard]] std::vector<TableReader> unchecked_tables(std::string_view key, const Properties& properties,
                                                          std::size_t most) const;
  void check_keys() const;
  [[nodiscard]] const Property& property(std::string_view key) const;

  [[nodiscard]] const std::string& scalar_text(const Node& value, std::string_view key) const;
  [[nodiscard]] double evaluate(const Node& value, std::string_view key) const;
  [[nodiscard]] Real evaluate_exactly(const Node& value, std::string_view key) const;
  void require_pair(const Node& value, std::string_view key) const;
  [[noreturn]] void fail_at(const Node& value, std::string_view key, const std::string& message) const;

  const Document* document_;
  const Node* node_;
  const Properties* properties_;
  const Scope* scope_;
  std::string path_;
};

}  // namespace phasor::document
