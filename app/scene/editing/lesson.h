#pragma once

#include "app/scene/files/lessons.h"

namespace phasor::edit {

// Reads every step, and takes in the files that they name, so that the lesson is whole in itself. Throws InputError.
document::Document checked_lesson(document::Document lesson);

// A lesson, and a place in it.
class Lesson {
 public:
  // With no steps.
  Lesson();
  explicit Lesson(document::Document checked) : lesson_(std::move(checked)), saved_(lesson_.root) {}

  [[nodiscard]] const document::Document& document() const { return lesson_; }
  [[nodiscard]] std::size_t steps() const { return io::count_steps(lesson_); }
  [[nodiscard]] std::size_t at() const { return at_; }
  [[nodiscard]] io::Step step() const { return io::read_step(lesson_, at_); }
  // "caption" or "answer", of this step.
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] bool is_asking() const { return !answered_ && !text("answer").empty(); }
  [[nodiscard]] bool edited() const { return steps() > 0 && lesson_.root != saved_; }

  void answer() { answered_ = true; }
  // Its question is then open again. Past the last step, it does nothing.
  void go_to(std::size_t step);

  // These two throw InputError past a limit. A new step comes after this one.
  void add_step(const io::Step& content);
  void replace_step(const io::Step& content);
  void remove_step();
  void move_step(int way);
  void set_text(std::string_view key, const std::string& text);
  void set_title(const std::string& title) { lesson_.root.set("title", document::words(title)); }
  // Takes back the last removal or replacement.
  [[nodiscard]] bool can_undo() const { return before_.has_value(); }
  void undo();
  void mark_saved(bool saved) { saved_ = saved ? lesson_.root : document::Node(); }

 private:
  std::vector<document::Node>& nodes() { return lesson_.root.ensure("step", document::Node::Kind::list).children; }
  void refuse_past_limit(const document::Document& before);

  document::Document lesson_;
  document::Node saved_;
  std::optional<std::pair<document::Document, std::size_t>> before_;
  std::size_t at_ = 0;
  bool answered_ = false;
};

}  // namespace phasor::edit
