#include "app/waves/listener.h"

#include "app/engine/sound/wav.h"

namespace phasor::ui {

void Listener::toggle(int probe, const edit::Workspace& workspace) {
  if (probe == probe_) return stop();
  if (!engine::is_audible(workspace.setup().waves()->scene))
    return workspace.notices.say("This sound is too high or too low to hear.", true);
  if (!loudspeaker_ && !workspace.notices.attempt([&] { loudspeaker_ = std::make_unique<engine::Loudspeaker>(); }))
    return;
  probe_ = probe;
  opening_ = workspace.openings();
  seen_.reset();
}

// A job is left to finish, so that a drag is heard as it goes.
void Listener::follow(const edit::Workspace& workspace, Backend backend, bool playing) {
  if (probe_ == 0) return;
  const document::WaveSetup& setup = *workspace.setup().waves();
  const auto monitor = std::ranges::find(setup.scene.monitors, probe_, &waves::Monitor::id);
  if (monitor == setup.scene.monitors.end() || opening_ != workspace.openings() || !engine::is_audible(setup.scene))
    return stop();
  if (job_ && job_->is_done()) {
    if (!workspace.notices.attempt([&] { heard_ = job_->result(); })) return stop();
    job_.reset();
  }
  if (!job_ && std::exchange(seen_, workspace.now().setup) != workspace.now().setup) {
    waves::Scene scene = setup.scene;
    scene.monitors = engine::sounds_steady(scene) ? std::vector<waves::Monitor>() : std::vector{*monitor};
    if (std::exchange(sounded_, scene) != scene) {
      job_ = std::make_unique<engine::BackgroundJob<engine::Soundscape>>(
          backend,
          [scene, probe = probe_](Processor& processor) { return engine::sound_out(processor, scene, probe); });
    }
  }
  loudspeaker_->voice.set(playing ? heard_.at(monitor->path().front(), setup.view.range) : engine::Sound());
}

}  // namespace phasor::ui
