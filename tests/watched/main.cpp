// Phasor itself, which also writes what its window shows to the file PHASOR_WATCH, for tests/support/desktop.h.
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/shell/application.h"
#include "app/waves/wave_mode.h"

namespace phasor::test {
namespace {

void watch(ui::Application& application) {
  const char* named = std::getenv("PHASOR_WATCH");
  const std::string file = named ? named : "window.json";
  std::vector<ui::NamedBox> boxes;
  ImGui::GetIO().UserData = &boxes;
  int marks = 0;
  while (const std::optional<double> seconds = application.tick()) {
    marks += ImGui::IsKeyPressed(ImGuiKey_Pause, false) ? 1 : 0;
    ui::Mode& mode = application.modes().shown();
    const auto* waves = dynamic_cast<const ui::WaveMode*>(&mode);
    nlohmann::json state{{"marks", marks},
                         {"work", mode.work().text()},
                         {"time", waves ? waves->simulated_time() : 0},
                         {"heap", allocated_host_memory()},
                         {"boxes", nlohmann::json::array()}};
    for (const auto& [name, box] : std::exchange(boxes, {}))
      state["boxes"].push_back({name, box.low.x, box.low.y, box.high.x, box.high.y});
    std::ofstream(file + ".new") << state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    std::error_code being_read;  // as on Windows, and then the next frame tells
    std::filesystem::rename(file + ".new", file, being_read);
    application.wait(*seconds);
  }
  ImGui::GetIO().UserData = nullptr;
}

}  // namespace
}  // namespace phasor::test

int main(int argc, char** argv) {
  using Thread = phasor::engine::Engine::Thread;
  return phasor::cli::main(argc, argv,
                           {phasor::test::watch, std::getenv("PHASOR_NO_THREAD") ? Thread::callers : Thread::own});
}
