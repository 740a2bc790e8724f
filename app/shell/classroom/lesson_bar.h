#pragma once

#include "app/scene/editing/lesson.h"
#include "app/scene/files/file_version.h"
#include "app/shell/files/draft.h"
#include "app/shell/widgets/widgets.h"
#include "sim/core/stopwatch.h"

namespace phasor::ui {

struct Desk;

// The open lesson, under the picture: its caption, and the means to write it.
class LessonBar {
 public:
  explicit LessonBar(Desk& desk);

  // These two first ask about unsaved changes.
  void open(const document::Document& checked);
  void close(const std::function<void()>& then = [] {});
  // Only asks.
  void ask_then(const std::function<void()>& then);
  void drop_draft() { draft_.keep(""); }

  // Starts a lesson if none is open.
  void toggle_writing();
  void add_step();
  void save(bool ask, const std::function<void()>& then = [] {});
  void go(int way);
  void go_to(std::size_t index);

  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool is_asking() const { return open_ && !writing() && lesson_.is_asking(); }
  [[nodiscard]] std::size_t steps() const { return lesson_.steps(); }
  // Zero if no lesson is open.
  [[nodiscard]] float height(float width) const;
  void show(Box box);

 private:
  [[nodiscard]] bool writing() const;
  [[nodiscard]] io::Step content() const;
  void reload();
  void mark_kept(bool kept);
  void arrows();
  void reader();
  void writer();
  void step_buttons();
  void text_row(const char* key, const char* hint);

  Desk& desk_;
  edit::Lesson lesson_;
  edit::Draft draft_;
  std::filesystem::path file_;
  io::FileVersion version_;
  bool open_ = false;
  bool writing_ = false;
  bool wants_caption_ = false;
  bool unkept_ = false;  // there may be changes that the draft lacks
  Stopwatch since_kept_;
};

}  // namespace phasor::ui
