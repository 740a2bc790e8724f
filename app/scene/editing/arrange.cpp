#include "app/scene/editing/arrange.h"

#include <cctype>

#include "app/scene/document/edits.h"
#include "app/scene/document/expressions.h"
#include "app/scene/document/theory_marks.h"

namespace phasor::edit {
namespace {

void move_entry(EntryEditor entry, const Motion& motion) {
  const Vec2 turn = direction(motion.degrees * kDegree) * motion.scale;
  const auto moved = [&](Vec2 point) { return motion.pivot + rotated(point - motion.pivot, turn) + motion.shift; };
  for (const Property& key : entry.kind().properties) {
    if (key.key == schema().entry.angle.key && motion.degrees != 0) entry.set(key, entry.number(key) + motion.degrees);
    if (!entry.has(key) || key.is_fixed) continue;
    if (key.type == Property::Type::point) {
      entry.set(key, moved(entry.pair(key)));
    } else if (key.type == Property::Type::points) {
      for (std::size_t index = 0; const Vec2 point : entry.points()) entry.set_point(index++, moved(point));
    } else if (key.type == Property::Type::pair) {
      entry.set(key, entry.pair(key) * motion.scale);
    } else if (key.scale == Property::Scale::domain) {
      entry.scale(key, motion.scale);
    }
  }
}

bool is_among(const Ids& ids, const Node& entry) { return std::ranges::count(ids, entry.id) > 0; }

std::string with_name_replaced(std::string text, const std::string& old, const std::string& name) {
  const auto in_word = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + 1)) {
    if (in_word(at - 1) || in_word(at + old.size())) continue;
    text.replace(at, old.size(), name);
    at += name.size() - 1;
  }
  return text;
}

void follow_name(Document& document, const std::string& old, const std::string& name) {
  for (const auto& [section, key] : {std::pair("check", "measure"), {"guide", "monitor"}}) {
    Node* list = document.root.find(section);
    for (Node& entry : list ? std::span(list->children) : std::span<Node>()) {
      if (Node* value = entry.find(key)) value->text = with_name_replaced(value->text, old, name);
    }
  }
  for (Node& monitor : document.root.find("monitor")->children) {
    if (Node* incident = monitor.find("incident"); incident && incident->text == old) incident->text = name;
  }
}

// What used it keeps its value.
void drop_uses(Document& document, const Node& parameter) {
  const std::string name = parameter.text_of("name");
  const Quantity value = parameters_of(document).values.at(name);
  const bool literal = Expression(parameter.text_of("value")).is_literal();
  replace_name(document, name,
               "(" + (literal ? format_quantity(value.value, value.dimension, 12) : parameter.text_of("value")) + ")");
  if (const Node* plotted = find_value(document, schema().view.plot_against); plotted && plotted->text == name)
    erase_value(document, schema().view.plot_against.path());
  if (const Node* compared = find_value(document, schema().compare.setting); compared && compared->text == name)
    document.root.erase("compare");
  document.is_restated = true;
}

void follow_parameter(Document& document, const std::string& old, const std::string& replacement) {
  replace_name(document, old, replacement);
  for (const Property* key : {&schema().view.plot_against, &schema().compare.setting}) {
    if (const Node* named = find_value(document, *key); named && named->text == old)
      set_value(document, *key, document::words(replacement));
  }
  document.is_restated = true;
}

void follow_entry(const Document& before, Document& after) {
  const Node* old = find_value(before, schema().compare.setting);
  const Node* now = find_value(after, schema().compare.setting);
  if (!old || !now || old->text != now->text) return;
  const std::size_t dot = old->text.find('.', old->text.find('.') + 1);
  const Node* owner = dot == std::string::npos ? nullptr : find_value(before, old->text.substr(0, dot));
  if (!owner || !locate(before, owner->id)) return;
  const std::optional<Entry> entry = locate(after, owner->id);
  if (!entry) return after.root.erase("compare");
  if (find_value(after, old->text.substr(0, dot)) != entry->node)
    set_value(after, schema().compare.setting, document::words(entry->path() + old->text.substr(dot)));
}

}  // namespace

void move(Document& document, const Setup& setup, const Ids& ids, const Motion& motion) {
  for (const int id : ids) move_entry({document, setup, id}, motion);
}

void remove(Document& document, const Ids& ids) {
  std::vector<std::string> names;
  for (const Node& monitor : document.root.children_of("monitor")) {
    if (is_among(ids, monitor)) names.push_back(monitor.text_of("name"));
  }
  for (const int id : ids) {
    const std::optional<Entry> entry = locate(document, id);
    if (entry && entry->section == &document::parameter_section()) drop_uses(document, *entry->node);
  }
  const auto goes = [&](const Node& entry) {
    return is_among(ids, entry) || std::ranges::any_of(names, [&](const std::string& name) {
             return entry.text_of("monitor") == name ||
                    (entry.find("measure") && !entry.find("type") && Expression(entry.text_of("measure")).uses(name));
           });
  };
  std::erase_if(document.root.children, [&](Node& list) {
    return list.is_list_of_tables() && std::erase_if(list.children, goes) > 0 && list.children.empty();
  });
}

void reorder(Document& document, const Ids& ids, Stacking layer) {
  const bool rising = layer == Stacking::forward || layer == Stacking::front;
  for (Node& list : document.root.children) {
    if (!list.is_list_of_tables()) continue;
    std::vector<Node>& entries = list.children;
    if (rising) std::ranges::reverse(entries);
    if (layer == Stacking::back || layer == Stacking::front) {
      std::ranges::stable_partition(entries, [&](const Node& entry) { return is_among(ids, entry); });
    } else {
      for (std::size_t i = 1; i < entries.size(); ++i) {
        if (is_among(ids, entries[i]) && !is_among(ids, entries[i - 1])) std::swap(entries[i], entries[i - 1]);
      }
    }
    if (rising) std::ranges::reverse(entries);
  }
}

void toggle_slit(Document& document, const waves::Slits& wall, int id, int slit) {
  const std::optional<Entry> entry = locate(document, id);
  if (!entry) return;
  std::vector<Node> covered;
  for (int each = 0; each < wall.count; ++each) {
    if (wall.is_covered(each) != (each == slit)) covered.push_back(document::scalar(std::to_string(each + 1)));
  }
  if (covered.empty()) return erase_value(document, schema().entry.covered.within(entry->path()).path());
  set_value(document, schema().entry.covered.within(entry->path()).path(), document::list(covered));
}

void mend_references(const Document& before, Document& after) {
  follow_entry(before, after);
  for (const Node& monitor : before.root.children_of("monitor")) {
    const std::optional<Entry> entry = locate(after, monitor.id);
    const std::string name = entry ? entry->node->text_of("name") : "";
    if (!name.empty() && name != monitor.text_of("name")) follow_name(after, monitor.text_of("name"), name);
  }
  for (const Node& parameter : is_fractal(after) ? std::span<const Node>() : before.root.children_of("parameter")) {
    const std::optional<Entry> entry = locate(after, parameter.id);
    const std::string name = entry ? entry->node->text_of("name") : "";
    if (is_identifier(name) && name != parameter.text_of("name"))
      follow_parameter(after, parameter.text_of("name"), name);
  }
  mark_checks(before, after);
}

}  // namespace phasor::edit
