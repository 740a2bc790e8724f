#pragma once

#include <filesystem>
#include <utility>

#include "app/lab/code_editor.h"
#include "app/lab/examples.h"
#include "app/lab/launch_view.h"
#include "app/lab/result_view.h"
#include "app/lab/step_view.h"
#include "app/lab/traffic_view.h"
#include "app/lab/workbench.h"
#include "app/shell/mode.h"

namespace phasor::ui {

// The kernel lab's tab: the editor, what the kernel did, and the controls of its launch.
class LabMode final : public Mode, edit::Work {
 public:
  explicit LabMode(Services& services);

  [[nodiscard]] Traits traits() const override {
    return {.label = "Kernel lab", .help = "Write CUDA, and see what each thread does", .presents_all = true};
  }
  edit::Work& work() override { return *this; }
  void begin_frame(bool /*shown*/) override { has_news_ = bench_.collect(); }
  double end_frame(bool shown) override;
  Box frame(const Layout& layout) override;
  void panel() override;
  void bottom_controls() override;
  Actions actions() override;
  [[nodiscard]] Status status() const override {
    if (bench_.gpu().usable) return {bench_.gpu().detail, bench_.gpu().detail};
    return {"CPU", "Kernels run on the CPU, since " + bench_.gpu().detail + "."};
  }
  std::optional<Offer> offer_new() override;
  std::optional<Offer> offer_file(const std::filesystem::path& file) override;
  std::optional<Offer> offer_step(const io::Step& step, Arrival arrival) override;
  [[nodiscard]] bool has_own_work() const override { return edited(); }
  [[nodiscard]] io::Step as_step() const override;
  void mark_kept(bool kept) override {
    if (file_.path().empty()) saved_ = kept ? bench_.source() : "";
  }

 private:
  using Page = document::LabPage;

  [[nodiscard]] Kind kind() const override { return {"kernel", "kernel", ".cu"}; }
  [[nodiscard]] std::string title() const override;
  [[nodiscard]] std::filesystem::path usual_name() const override { return example_ ? example_->name : "kernel"; }
  [[nodiscard]] std::string text() const override;
  [[nodiscard]] bool edited() const override { return bench_.source() != saved_; }
  bool has_changed() override { return std::exchange(seen_, bench_.source()) != bench_.source(); }
  io::FileVersion& file() override { return file_; }
  void mark_saved() override;
  void reload() override;
  void recover(const std::string& text, const io::FileVersion& file) override;

  // An example runs at once.
  void load(std::string source, const std::filesystem::path& file, const lab::Example* example);
  void editor_pane(Box box);
  [[nodiscard]] CodeMarks marks() const;
  void linked_paragraph(const std::string& text, ImU32 ink, int line);
  void messages();
  void divider(Box box, Box middle);
  void output_pane(Box box);
  void page();
  void findings();
  void code_page(const std::string& code);
  void host_page();
  void timing_page();

  void example_menu(const char* label, const char* help, bool exercises);
  void launch_controls(const lab::Kernel& kernel);

  Services& services_;
  lab::Workbench bench_;
  const lab::Example* example_ = nullptr;
  io::FileVersion file_;
  std::string saved_;
  std::string seen_;
  CodeEditor editor_;
  CodeEditor viewer_;
  ResultView result_;
  LaunchView launch_;
  StepView step_;
  TrafficView traffic_;
  Page page_ = Page::result;
  float editor_share_ = 0.5F;
  bool has_news_ = false;
  bool in_python_ = false;
};

}  // namespace phasor::ui
