#include "app/scene/document/theory_marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "app/scene/document/drawing.h"
#include "app/scene/document/edits.h"
#include "sim/core/text.h"
#include "sim/waves/theory/theory.h"

namespace phasor::document {
namespace {

std::span<const Node> entries_under(const Document& document, std::string_view key) {
  const Node* list = document.root.find(key);
  return list && list->is_list_of_tables() ? std::span(list->children) : std::span<const Node>();
}

// What was typed, without what cannot matter: spaces, the order of keys, and names.
std::string essence_of(const Node& node) {
  if (node.drawing) return std::to_string(node.drawing->file().size());
  std::string text = lowercase(node.text);
  std::erase(text, ' ');
  std::vector<std::string> parts;
  for (const Node& child : node.children) {
    if (child.key != "name" && child.key != "colour" && child.key != "mode" && child.key != "plot" &&
        child.key != "opacity")
      parts.push_back(child.key + '=' + essence_of(child) + ',');
  }
  if (node.kind == Node::Kind::table) std::ranges::sort(parts);
  for (const std::string& part : parts) text += part;
  return '(' + text + ')';
}

// A key that spells out its default is the same as none.
std::string essence_of(Node table, const Properties& properties) {
  std::erase_if(table.children, [&](const Node& child) {
    const Property* property = find_property(properties, child.key);
    if (!property || !child.is_scalar()) return false;
    return same_word(child.text, property->options.empty() ? property->fallback : property->options.front().name);
  });
  return essence_of(table);
}

std::string essence_of(const Section& section, const Node& entry) {
  const EntryKind* kind = section.kind_of(entry);
  return kind && entry.text_of("enabled") != "false" ? essence_of(entry, kind->properties) : "";
}

// The steps of one of its expressions; none if that has a mistake, which the reader will report.
std::vector<Expression::Step> steps_of(const Node& owner, std::string_view key) {
  try {
    return Expression(owner.text_of(key)).steps();
  } catch (const InputError&) {
    return {};
  }
}

// The part of the domain that the theory takes for granted.
std::string domain_essence(const Document& document, const Node& check) {
  std::vector<Expression::Step> theory = steps_of(check, "theory");
  const auto names = [&](std::string_view name) {
    return std::ranges::count(theory, name, &Expression::Step::name) > 0;
  };
  for (const Node& parameter : entries_under(document, "parameter") | std::views::reverse) {
    if (names(parameter.text_of("name"))) std::ranges::copy(steps_of(parameter, "value"), std::back_inserter(theory));
  }
  const bool follows_polarization =
      std::ranges::any_of(theory, [](const Expression::Step& step) { return waves::follows_polarization(step.name); });
  Node domain = document.root.find("domain") ? *document.root.find("domain") : Node();
  std::erase_if(domain.children, [&](const Node& child) {
    if (child.key == "polarization") return follows_polarization;
    if (child.key == "background") return names("background_index");
    return child.key != "size" && child.key != "boundary" && child.key != "wave" && child.key != "bloch";
  });
  Node edges = domain.find("boundary") ? *domain.find("boundary") : Node();
  if (edges.is_scalar()) edges = table({{"x", edges}, {"y", edges}});
  if (edges.find("y") && domain.find("boundary")->is_scalar() && is_spatial(document))
    edges.set("z", Node(*edges.find("y")));
  domain.erase("boundary");
  return essence_of(domain, schema().domain.properties) + essence_of(edges, schema().edges.properties);
}

// FNV-1a, which is the same on every system.
std::string fingerprint(const Document& document, const Node& check) {
  std::string text = domain_essence(document, check);
  const std::vector<const Section*> sections = placed_sections(document);  // sources, objects, monitors, ...
  for (const Section* section : {sections[1], sections[0]}) {
    for (const Node& entry : entries_under(document, section->list.key)) text += essence_of(*section, entry);
  }
  for (const Expression::Step& step : steps_of(check, "measure")) {
    for (const Node& monitor : entries_under(document, "monitor")) {
      if (step.kind == Expression::Step::Kind::name && monitor.text_of("name") == step.name)
        text += essence_of(*sections[2], monitor);
    }
  }
  std::uint32_t hash = 2166136261U;
  for (const unsigned char letter : text) hash = (hash ^ letter) * 16777619U;
  return fmt::format("{:08x}", hash);
}

}  // namespace

void mark_checks(const Document& before, Document& after) {
  if (std::exchange(after.is_restated, false) || entries_under(after, "check").empty()) return;
  const std::string_view mark = schema().check.written_for.key;
  const std::span<const Node> old_checks = entries_under(before, "check");
  for (Node& check : after.root.find("check")->children) {
    const auto old = std::ranges::find(old_checks, check.id, &Node::id);
    if (old == old_checks.end() || old->text_of(mark) != check.text_of(mark)) continue;
    const std::string own = old->text_of(mark).empty() ? fingerprint(before, *old) : old->text_of(mark);
    // A new theory is written for the scene as it now is.
    if (!check.find("theory") || old->text_of("theory") != check.text_of("theory") ||
        own == fingerprint(after, check)) {
      check.erase(mark);
    } else {
      check.set(mark, words(own));
    }
  }
}

bool is_left_behind(const Document& document, const Node& check) {
  const std::string written_for = check.text_of(schema().check.written_for.key);
  return !written_for.empty() && written_for != fingerprint(document, check);
}

}  // namespace phasor::document
