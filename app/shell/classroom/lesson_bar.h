#pragma once

#include "app/scene/editing/lesson.h"
#include "app/scene/files/toml.h"
#include "app/shell/classroom/presenter.h"
#include "app/shell/mode.h"

namespace phasor::ui {

// The open lesson, under the picture: its caption, and the means to write it.
class LessonBar final : public edit::Work {
 public:
  LessonBar(Services& services, Modes& modes, Presenter& presenter)
      : services_(services), modes_(modes), presenter_(presenter) {}

  // It first asks about unsaved changes.
  void open(const document::Document& checked, std::size_t step = 0);
  // Starts a lesson if none is open.
  void toggle_writing();
  Actions actions();

  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool is_asking() const { return open_ && !writing() && lesson_.is_asking(); }
  [[nodiscard]] const edit::Lesson& lesson() const { return lesson_; }
  // Zero if no lesson is open.
  [[nodiscard]] float height(float width) const;
  void show(Box box);

  [[nodiscard]] Kind kind() const override { return {"lesson", "lesson", ".toml"}; }
  [[nodiscard]] std::string title() const override { return lesson_.document().root.text_of("title"); }
  [[nodiscard]] std::filesystem::path usual_name() const override { return "lesson"; }
  [[nodiscard]] std::string text() const override { return io::to_toml(lesson_.document()); }
  [[nodiscard]] bool edited() const override { return lesson_.edited(); }
  bool has_changed() override;
  io::FileVersion& file() override { return file_; }
  void mark_saved() override { lesson_.mark_saved(true); }
  void reload() override;
  void recover(const std::string& text, const io::FileVersion& file) override;

 private:
  [[nodiscard]] bool writing() const { return writing_ && !presenter_.is_on(); }
  [[nodiscard]] std::size_t steps() const { return lesson_.steps(); }
  void close(const FileDialogs::Then& then = [] {});
  void save(bool ask);
  void add_step();
  void go(int way);
  void go_to(std::size_t index);
  void arrows();
  void reader();
  void writer();
  void step_buttons();
  void text_row(const char* key, const char* hint);

  Services& services_;
  Modes& modes_;
  Presenter& presenter_;
  edit::Lesson lesson_;
  document::Node seen_;
  io::FileVersion file_;
  bool open_ = false;
  bool writing_ = false;
  bool wants_caption_ = false;
};

}  // namespace phasor::ui
