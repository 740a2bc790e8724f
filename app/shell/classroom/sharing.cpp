#include "app/shell/classroom/sharing.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace phasor::ui {

void share_menu(Services& services, const std::function<std::optional<io::Link>()>& shown,
                const std::filesystem::path& file) {
  const auto offer = [&](const char* label, const char* help, const std::function<void(io::Link)>& share) {
    if (!flat_button(label, help, true)) return;
    ImGui::CloseCurrentPopup();
    services.notices.attempt([&] {
      std::optional<io::Link> link = shown();
      if (!link) throw InputError("To share a kernel, save its file, or put it in a lesson.");
      link->step = 0;
      share(*link);
    });
  };
  const auto copy = [&](const std::string& text, const char* said) {
    ImGui::SetClipboardText(text.c_str());
    services.notices.say(said);
  };
  ImGui::Dummy({dialog_width(360), 0});
  offer("Save as a web page…", "", [&](const io::Link& link) {
    services.dialogs.ask_to_write("Save the web page", file, io::to_page(io::blank_page(), link));
  });
  paragraph("One file to mail or upload. It runs in any browser, offline too.", kMuted);
  ImGui::Separator();
  const std::string site = io::own_site().empty() ? services.preferences.site : io::own_site();
  ImGui::BeginDisabled(site.empty());
  offer("Copy a link", "", [&](const io::Link& link) { copy(io::to_address(site, link), "The link is copied."); });
  ImGui::SameLine();
  offer(
      "Copy code to embed", "For a page of your own: only the picture, its sliders and its cards", [&](io::Link link) {
        link.embedded = true;
        copy(
            fmt::format(
                R"(<iframe src="{}" title="Phasor" width="900" height="520" style="border:0;max-width:100%"></iframe>)",
                io::to_address(site, link)),
            "The code is copied. Paste it into your page's HTML.");
      });
  ImGui::EndDisabled();
  if (io::own_site().empty()) {
    paragraph("A link needs the address of a site that serves Phasor. A page that you have uploaded will do.", kMuted);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::InputTextWithHint("##site", "https://…", &services.preferences.site);
    name_item("site");
  } else {
    paragraph("The link holds all of it. Nothing is stored on a server.", kMuted);
  }
  if (!kInBrowser) return;
  ImGui::Separator();
  if (flat_button("Licences…", "Of Phasor, and of all that this page holds"))
    services.dialogs.ask_to_write("Save the licences", "phasor-licences.txt",
                                  io::read_file("/licences.txt", std::size_t{1} << 20U));
}

}  // namespace phasor::ui
