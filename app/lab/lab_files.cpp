#include <fmt/format.h>

#include "app/lab/lab_mode.h"
#include "app/scene/files/files.h"

// Where the lab's text comes from, and how it is kept.
namespace phasor::ui {
namespace {

namespace fs = std::filesystem;

constexpr const char* kEmptyKernel = R"(__global__ void my_kernel(float* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    data[i] = i;
  }
}
)";

}  // namespace

std::string LabTab::title() const {
  if (!file_.empty()) return file_.filename().string();
  return example_ ? example_->title : "Your kernel";
}

void LabTab::load(std::string source, const fs::path& file, const lab::Example* example) {
  file_ = file;
  version_ = io::FileVersion(file);
  file_is_ahead_ = false;
  example_ = example;
  saved_ = source;
  bench_.open(std::move(source), file.parent_path());
  launch_ = {};
  if (!bench_.gpu().usable) page_ = Page::launch;
}

void LabTab::ask_then(const std::function<void()>& then) {
  if (!edited()) return then();
  filing_.ask_about(fmt::format("“{:.50}”", title()), [this, then] { save(false, then); }, then);
}

void LabTab::open_file(const fs::path& file) {
  ask_then([this, file, source = lab::read_source(file.string())] { load(source, fs::absolute(file), nullptr); });
}

void LabTab::open_example(const lab::Example& example) {
  ask_then([this, &example] {
    load(example.source, {}, &example);
    bench_.run();
  });
}

void LabTab::start_afresh() {
  ask_then([this] { load(kEmptyKernel, {}, nullptr); });
}

void LabTab::save(bool ask, const std::function<void()>& then) {
  const auto write = [this, then](const fs::path& file) {
    const std::string text = bench_.source_to_save();
    if (!workspace_.write(file, text)) return;
    if (text != bench_.source()) bench_.type(text);
    saved_ = text;
    file_ = file;
    version_ = io::FileVersion(file);
    file_is_ahead_ = false;
    filing_.preferences.remember(file);
    then();
  };
  if (!ask && !file_.empty()) {
    return filing_.save_in_place({file_, version_, bench_.source_to_save() != saved_, [this] { reload(); },
                                  [this, write] { write(fs::path(file_)); }, [this, then] { save(true, then); }});
  }
  filing_.ask_for_file("Save the kernel",
                       file_.empty() ? (example_ ? example_->name : "kernel") + ".cu" : file_.string(), write);
}

void LabTab::recover_draft() {
  const std::optional<fs::path> left = draft_.claim("kernel", ".cu");
  if (!left) return;
  load(lab::read_source(left->string()), {}, nullptr);
  saved_.clear();
  draft_.keep(bench_.source());
  workspace_.say("This kernel was unsaved when Phasor last stopped.");
}

io::Step LabTab::as_step() const {
  const std::string source = bench_.source_to_save();
  const bool plain = example_ && source == example_->source;
  return {.kernel = plain ? example_->name : "", .code = plain ? "" : source, .page = static_cast<std::size_t>(page_)};
}

void LabTab::open_step(const io::Step& step, const std::function<void()>& then) {
  ask_then([this, step, then] {
    const lab::Example* example = lab::find_example(step.kernel);
    load(example ? example->source : step.code, {}, example);
    if (example) bench_.run();
    if (step.page != 0 || bench_.gpu().usable) page_ = static_cast<Page>(step.page);
    then();
  });
}

void LabTab::reload() {
  const io::FileVersion version(file_);
  saved_ = lab::read_source(file_.string());
  version_ = version;
  file_is_ahead_ = false;
  bench_.type(saved_);
}

void LabTab::follow_file() {
  if (!version_.has_just_changed()) return;
  file_is_ahead_ = edited() && lab::read_source(file_.string()) != bench_.source();
  if (!file_is_ahead_) reload();
}

}  // namespace phasor::ui
