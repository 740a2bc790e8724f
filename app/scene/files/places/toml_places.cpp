// Fraktaler 3 and rust-fractal keep their places in TOML. In both, the view is 4 / zoom high.
#include "app/scene/files/places/place.h"
#include "app/scene/files/places/places.h"
#include "sim/core/errors.h"

namespace phasor::io {
namespace {

using document::Node;

std::string text_or(const Node* table, const char* key, const char* usual) {
  return table && table->find(key) ? table->text_of(key) : usual;
}

void read_view(const Node* table, const char* usual_real, Location& place) {
  place.center = {number_in(text_or(table, "real", usual_real), "real"),
                  number_in(text_or(table, "imag", "0"), "imag")};
  place.height = Real(4) / positive_number_in(text_or(table, "zoom", "1"), "zoom");
}

std::string formula_in(const Node& table) {
  std::string steps;
  for (const auto& [key, step] :
       {std::pair("abs_x", "absx "), {"abs_y", "absy "}, {"neg_x", "negx "}, {"neg_y", "negy "}})
    steps += table.text_of(key) == "true" ? step : "";
  return formula_of_steps(text_or(&table, "opcodes", (steps + "power add").c_str()),
                          number_in(text_or(&table, "power", "2"), "power"));
}

Location read_fraktaler(const Node& root) {
  Location place{.program = "Fraktaler 3"};
  read_view(root.find("location"), "0", place);
  if (const std::string limit = text_or(root.find("bailout"), "iterations", ""); !limit.empty())
    place.iterations = positive_number_in(limit, "bailout.iterations");
  if (const Node* formulas = root.find("formula"); formulas && formulas->is_list_of_tables()) {
    place.formula = formula_in(formulas->children.front());
    for (const Node& other : formulas->children) {
      if (formula_in(other) != place.formula) throw InputError("it has a hybrid formula, which Phasor cannot draw");
    }
  }
  const Node* transform = root.find("transform");
  place.lose_unless(text_or(transform, "rotate", ""), 0, "its rotation");
  place.lose_unless(text_or(transform, "stretch_amount", ""), 0, "its stretch");
  if (text_or(transform, "reflect", "") == "true") place.lost.emplace_back("its reflection");
  if (text_or(transform, "exponential_map", "") == "true") place.lost.emplace_back("its exponential map");
  if (root.find("colour")) place.lost.emplace_back("its colours");
  return place;
}

Location read_rust_fractal(const Node& root) {
  Location place{.program = "rust-fractal"};
  read_view(&root, "-0.75", place);
  if (root.find("iterations")) place.iterations = positive_number_in(root.text_of("iterations"), "iterations");
  place.lose_unless(root.text_of("rotate"), 0, "its rotation");
  std::vector<std::string_view> numbers;
  for (const Node& number : root.children_of("palette")) numbers.emplace_back(number.text);
  place.palette = colours_in(numbers, false);
  return place;
}

}  // namespace

std::optional<document::Document> converted_place(const document::Document& toml) {
  const Node& root = toml.root;
  if (root.find("kind") || root.find("domain")) return std::nullopt;
  const auto convert = [&](auto read) {
    return blaming(toml.origin, [&] { return to_document(read(root), toml.origin); });
  };
  if (root.find("location") || root.text_of("program") == "fraktaler-3") return convert(read_fraktaler);
  if (root.find("real") && root.find("imag")) return convert(read_rust_fractal);
  return std::nullopt;
}

}  // namespace phasor::io
