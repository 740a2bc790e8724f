
#include "app/lab/lab_mode.h"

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

std::string LabMode::title() const {
  if (!file_.path().empty()) return file_.path().filename().string();
  return example_ ? example_->title : "Your kernel";
}

// A saved exercise keeps its task.
std::string LabMode::text() const {
  const bool lacks_task = example_ && example_->is_exercise() && !bench_.source().starts_with("/// ");
  return (lacks_task ? example_->heading : "") + bench_.source_to_save();
}

void LabMode::load(std::string source, const fs::path& file, const lab::Example* example) {
  file_ = io::FileVersion(file);
  example_ = example;
  saved_ = source;
  bench_.open(std::move(source), file.empty() ? std::nullopt : std::optional(file.parent_path()));
  launch_ = {};
  step_ = {};
  traffic_ = {};
  if (example) bench_.run();
}

std::optional<Mode::Offer> LabMode::offer_new() {
  return Offer{true, [this] { load(kEmptyKernel, {}, nullptr); }};
}

std::optional<Mode::Offer> LabMode::offer_file(const fs::path& file) {
  if (!lab::is_source_file(file)) return {};
  const std::string source = lab::read_source(file.string());
  services_.preferences.remember(file);
  return Offer{true, [this, file, source] { load(source, fs::absolute(file), nullptr); }};
}

std::optional<Mode::Offer> LabMode::offer_step(const io::Step& step, Arrival /*arrival*/) {
  if (step.scene) return {};
  return Offer{true, [this, step] {
                 const lab::Example* example = lab::find_example(step.kernel);
                 load(example ? example->source : step.code, {}, example);
                 page_ = step.page;
               }};
}

io::Step LabMode::as_step() const {
  const bool plain = example_ && bench_.source_to_save() == example_->source;
  return {.kernel = plain ? example_->name : "", .code = plain ? "" : text(), .page = page_};
}

void LabMode::mark_saved() {
  bench_.move_to(file_.path().parent_path());
  saved_ = text();
  if (edited()) bench_.type(saved_);
}

void LabMode::reload() {
  const io::FileVersion version(file_.path());
  bench_.type(saved_ = lab::read_source(version.path().string()));
  file_ = version;
}

void LabMode::recover(const std::string& text, const io::FileVersion& file) {
  load(text, file.path(), nullptr);
  file_ = file;
  saved_.clear();
}

}  // namespace phasor::ui
