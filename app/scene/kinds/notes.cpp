#include "app/scene/kinds/kinds.h"

namespace phasor::document {
namespace {

Key<Note> note_text() { return {&Note::text, keys::text("text", "Text", "What it says")}; }
Key<Note> note_size() {
  return {&Note::size, keys::number("size", "Size", "Of its letters", "1", {0.25, 8}, {0.6, 3})};
}

}  // namespace

const SectionOf<Note>& label_section() {
  static const auto section = [] {
    SectionOf<Note> labels{{schema().labels, {}, {}}};
    const Tool tool{"Label",
                    "L -7 -7.5 7 -7.5  L 0 -7.5 0 8.5  L -3 8.5 3 8.5",
                    Gesture::point,
                    {},
                    "text = 'Label', center = [<x1>, <y1>]"};
    labels.add(
        {"label", "Label", no_handles, {tool}}, {}, {note_text(), note_size(), {&Note::from, schema().entry.center}},
        [](const TableReader& entry, Note& /*label*/) { static_cast<void>(entry.required(note_text().property)); });
    return labels;
  }();
  return section;
}

const SectionOf<Note>& arrow_section() {
  static const auto section = [] {
    SectionOf<Note> arrows{{schema().arrows, {}, {}}};
    const Tool tool{
        "Arrow", "L -8 8 4 -4  F 0 -6.5 9 -9 6.5 0", Gesture::line, {0.2, 0}, "from = [<x0>, <y0>], to = [<x1>, <y1>]"};
    arrows.add({"arrow", "Arrow", &HandleMaker::ends, {tool}}, {.is_arrow = true},
               {note_text(),
                note_size(),
                {&Note::from, schema().entry.from.with(&Property::help, "Its tail")},
                {&Note::to, schema().entry.to.with(&Property::help, "Its tip")}});
    return arrows;
  }();
  return section;
}

Glyph glyph_of(const Note& note) {
  return note.is_arrow ? Glyph{.line = {note.from, note.to}} : Glyph{.dots = {note.from}};
}

}  // namespace phasor::document
