#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace phasor::document {

class Drawing;

// One value of a scene file, as the user typed it.
struct Node {
  enum class Kind {
    text,
    bare,  // a number or a truth value, written without quotes
    list,
    table,
  };
  static constexpr int kCommandLine = -1;

  Kind kind = Kind::table;
  std::string key{};  // lower case; empty in a list
  std::string text{};
  std::vector<Node> children{};
  std::string comment{};                     // whole lines, each starting with #, to save above it
  int line = 0;                              // in the file, or kCommandLine, or 0 if it was made in the window
  int id = 0;                                // of an object, source or monitor; it stays the same through edits
  std::shared_ptr<const Drawing> drawing{};  // in place of the text, for an image

  // Compares the values alone. The order of a table's keys does not count.
  bool operator==(const Node& other) const;

  [[nodiscard]] bool is_scalar() const { return kind == Kind::text || kind == Kind::bare; }

  [[nodiscard]] bool is_list_of_tables() const {
    return kind == Kind::list && !children.empty() && children[0].kind == Kind::table;
  }

  [[nodiscard]] const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  // Those of the child; none if there is no such child.
  [[nodiscard]] std::span<const Node> children_of(std::string_view name) const;
  // For a key that takes one value or a list of them.
  [[nodiscard]] std::span<const Node> values() const { return is_scalar() ? std::span(this, 1) : children; }
  // The child's text, or nothing.
  [[nodiscard]] std::string text_of(std::string_view name) const;
  Node& set(std::string_view name, Node value);
  // Adds an empty child of that kind if there is none.
  Node& ensure(std::string_view name, Kind of_kind);
  void erase(std::string_view name);
  // Sets the line of this and of all that is in it.
  void mark(int from_line);
  // No less than its length in a file, leaving out drawings.
  [[nodiscard]] std::size_t text_bytes() const;
};

// Bare if the text is a plain number or a truth value.
Node scalar(std::string text);
Node words(std::string text);
Node list(std::vector<Node> items);
Node table(std::vector<std::pair<std::string_view, Node>> entries);

// A scene as the user wrote it. Panels and --set edit this and nothing else.
struct Document {
  std::string origin;  // the file or the built-in name, for messages
  Node root;
  std::string last_comment{};  // at the end of the file
  int last_id = 0;
  bool origin_is_file = false;          // so it may be saved there; never a PNG that it came from
  bool is_restated = false;             // the edit under way says the same in other words, so theories still hold
  std::vector<std::string> warnings{};  // of what could not be carried over from another program's file

  // Gives an id to each entry of a top-level list that lacks one.
  void number_entries();
  // The message, after the file, the value's line and its path.
  [[nodiscard]] std::string blame(const Node& value, std::string_view path, std::string_view message) const;
};

}  // namespace phasor::document
