#pragma once

#include <filesystem>
#include <memory>

#include "app/lab/code_editor.h"
#include "app/lab/examples.h"
#include "app/lab/launch_view.h"
#include "app/lab/result_view.h"
#include "app/lab/workbench.h"
#include "app/scene/files/file_version.h"
#include "app/scene/files/lessons.h"
#include "app/shell/files/draft.h"
#include "app/shell/files/file_dialogs.h"

namespace phasor::ui {

// The kernel lab's tab: the editor, what the kernel did, and the controls of its launch.
class LabTab {
 public:
  LabTab(edit::Workspace& workspace, Filing& filing, CudaStatus gpu);

  // Returns the seconds until it must be shown again.
  double show(Box middle, Box panel);
  // Into the current window.
  void run_controls();

  // These five first ask about unsaved changes.
  void open_file(const std::filesystem::path& file);
  void open_example(const lab::Example& example);
  void open_step(const io::Step& step, const std::function<void()>& then);
  // Only asks.
  void ask_then(const std::function<void()>& then);
  void drop_draft() { draft_.keep(""); }
  void start_afresh();

  void save(bool ask, const std::function<void()>& then = [] {});

  [[nodiscard]] io::Step as_step() const;
  // A lesson now has its text.
  void mark_kept(bool kept) {
    if (file_.empty()) saved_ = kept ? bench_.source() : "";
  }
  [[nodiscard]] std::string title() const;
  [[nodiscard]] const CudaStatus& gpu() const { return bench_.gpu(); }
  [[nodiscard]] bool edited() const { return bench_.source() != saved_; }

 private:
  enum class Page { result, launch, printed, ptx, host, timing };

  void load(std::string source, const std::filesystem::path& file, const lab::Example* example);
  void recover_draft();
  void follow_file();
  void reload();
  void read_keys();

  void editor_pane(Box box);
  void messages();
  void divider(Box box, Box middle);
  void output_pane(Box box);
  void findings();
  void code_page(const std::string& code);
  void host_page();
  void timing_page();
  [[nodiscard]] std::string why_not_run() const;

  void side_panel(Box box);
  void launch_controls(const lab::Kernel& kernel);

  edit::Workspace& workspace_;
  Filing& filing_;
  lab::Workbench bench_;

  const lab::Example* example_ = nullptr;
  std::filesystem::path file_;
  std::string saved_;
  io::FileVersion version_;
  bool file_is_ahead_ = false;  // it has changed, and so has the editor's text
  edit::Draft draft_;

  CodeEditor editor_;
  CodeEditor viewer_;
  ResultView result_;
  LaunchView launch_;
  Page page_ = Page::result;
  float editor_share_ = 0.5F;
  bool in_python_ = false;
};

}  // namespace phasor::ui
