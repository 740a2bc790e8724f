#include "app/scene/editing/lesson.h"

#include <fmt/format.h>

#include "app/scene/files/drawings.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"

namespace phasor::edit {

using document::Document;
using document::Node;

Document checked_lesson(Document lesson) {
  for (std::size_t i = 0; i < std::max<std::size_t>(1, io::count_steps(lesson)); ++i) {
    const io::Step step = io::read_step(lesson, i);
    Node& node = lesson.root.find("step")->children[i];
    if (step.scene && !io::is_built_in(node.text_of("scene"))) io::write_content(node, step);
  }
  return lesson;
}

Lesson::Lesson() : Lesson(io::parse_document("format = 1\nkind = 'lesson'\ntitle = 'My lesson'", "my-lesson")) {}

std::string Lesson::text(std::string_view key) const {
  return steps() == 0 ? "" : lesson_.root.find("step")->children[at_].text_of(key);
}

void Lesson::go_to(std::size_t step) {
  if (step >= steps()) return;
  at_ = step;
  answered_ = false;
}

// What could not be opened again must not be made.
void Lesson::refuse_past_limit(const Document& before) {
  const std::string text = io::to_toml(lesson_);
  const std::size_t images = io::bytes_of_addresses(text);
  if (steps() <= document::schema().step.self.most_entries && text.size() - images <= io::kLargestScene &&
      images <= io::kMostDrawingBytes)
    return;
  lesson_ = before;
  throw InputError(fmt::format("a lesson may have {} steps, {} MB of text and {} MB of images",
                               document::schema().step.self.most_entries, io::kLargestScene >> 20U,
                               io::kMostDrawingBytes >> 20U));
}

void Lesson::add_step(const io::Step& content) {
  const Document before = lesson_;
  const std::size_t place = std::min(at_ + 1, steps());
  Node step = document::table({{"caption", document::words("")}});
  io::write_content(step, content);
  nodes().insert(nodes().begin() + static_cast<std::ptrdiff_t>(place), std::move(step));
  refuse_past_limit(before);
  before_.reset();
  go_to(place);
}

void Lesson::replace_step(const io::Step& content) {
  const Document before = lesson_;
  io::write_content(nodes().at(at_), content);
  refuse_past_limit(before);
  before_.emplace(before, at_);
}

void Lesson::remove_step() {
  before_.emplace(lesson_, at_);
  nodes().erase(nodes().begin() + static_cast<std::ptrdiff_t>(at_));
  at_ -= at_ > 0 && at_ == steps() ? 1 : 0;
}

void Lesson::move_step(int way) {
  if (at_ + way >= steps()) return;
  std::swap(nodes()[at_], nodes()[at_ + way]);
  at_ += way;
  before_.reset();
}

void Lesson::set_text(std::string_view key, const std::string& text) {
  nodes().at(at_).set(key, document::words(text));
  before_.reset();
}

void Lesson::undo() {
  if (before_) std::tie(lesson_, at_) = *before_;
  before_.reset();
}

}  // namespace phasor::edit
