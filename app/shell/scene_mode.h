#pragma once

#include "app/shell/inspector.h"
#include "app/shell/viewport.h"

namespace phasor::ui {

// What every mode that shows a scene file has: its workspace, undo, and the top of its panel.
class SceneMode : public Mode {
 public:
  edit::Work& work() override { return workspace_; }
  void panel() override;
  void top_controls() override;
  std::optional<Offer> offer_step(const io::Step& step, Arrival arrival) override;
  [[nodiscard]] bool has_own_work() const override;
  [[nodiscard]] io::Step as_step() const override { return {.scene = workspace_.now().document}; }
  void mark_kept(bool kept) override { workspace_.mark_kept(kept); }
  [[nodiscard]] std::vector<ClipOffer> clips() const override;
  void export_figure(picture::Size size, const std::filesystem::path& file) override;

 protected:
  SceneMode(Services& services, const char* id, const edit::Document& first)
      : services_(services), workspace_(id, first, services.notices) {}

  // The rest of the panel.
  virtual void controls() = 0;
  [[nodiscard]] virtual bool shows(const edit::Document& scene) const = 0;
  // Without what is only a click or two to make again. Other changes to a built-in scene are asked about.
  [[nodiscard]] virtual document::Node essence(document::Node root) const;
  virtual void open(const edit::Document& scene, Arrival /*arrival*/) { workspace_.open(scene); }

  // Undo and zoom. `zoom` is given notches of the wheel.
  Actions scene_actions(const std::function<void(int)>& zoom, const std::function<void()>& show_everything);
  // Returns true if the scene has changed, and so has no place in the window yet.
  bool commit();

  Services& services_;
  Workspace workspace_;
  render::PictureView flat_;
  bool holding_ = false;  // edits join one step of the history
};

}  // namespace phasor::ui
