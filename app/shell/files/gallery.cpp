#include "app/shell/files/gallery.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <sstream>

#include "app/scene/files/lessons.h"
#include "app/scene/files/png.h"
#include "app/scene/files/scenes.h"
#include "app/shell/widgets/keyboard.h"
#include "app/shell/widgets/widgets.h"
#include "sim/core/text.h"

namespace phasor::ui {
namespace {

constexpr float kNarrowestCard = 176;

std::unique_ptr<render::PictureTexture> picture_of(std::string_view name) {
  auto texture = std::make_unique<render::PictureTexture>(false);
  const auto [size, pixels] = io::decode_png(embedded_bytes(thumbnails(), name));
  std::ranges::copy(pixels, texture->map(pixels.size()).pixels);
  texture->upload(size.width, size.height);
  return texture;
}

}  // namespace

void Gallery::open() {
  if (items_.empty()) load();
  open_ = true;
  search_.clear();
}

void Gallery::load() {
  for (const std::span<const EmbeddedFile> files : {built_in_scenes(), built_in_lessons()}) {
    for (const document::Document& document : io::load_in_order(files)) {
      const document::Node& root = document.root;
      const std::string topic = io::is_lesson(document) ? "Lessons" : root.text_of("topic");
      if (std::ranges::count(topics_, topic) == 0) topics_.push_back(topic);
      const std::string words = lowercase(root.text_of("title") + ' ' + document.origin + ' ' + topic + ' ' +
                                          root.text_of("keywords") + ' ' + root.text_of("description"));
      items_.push_back({document, topic, words, root.text_of("level") == "school", picture_of(document.origin)});
    }
  }
  std::ranges::stable_sort(items_, {}, [&](const Item& item) { return std::ranges::find(topics_, item.topic); });
}

bool Gallery::matches(const Item& item) const {
  std::istringstream words(lowercase(search_));
  for (std::string word; words >> word;) {
    if (item.words.find(word) == std::string::npos) return false;
  }
  if (level_ > 0 && item.is_for_school != (level_ == 1)) return false;
  return topic_.empty() || !search_.empty() || item.topic == topic_;
}

void Gallery::topic_list() {
  ImGui::BeginChild("topics", {px(190), 0}, ImGuiChildFlags_NavFlattened);
  ImGui::PushItemFlag(ImGuiItemFlags_AutoClosePopups, false);
  if (list_item("Everything", topic_.empty())) topic_.clear();
  for (const std::string& topic : topics_) {
    const IdScope id(topic);
    if (!list_item(topic, topic == topic_)) continue;
    topic_ = topic;
    search_.clear();
  }
  ImGui::PopItemFlag();
  ImGui::EndChild();
}

bool Gallery::card(const Item& item, float width) {
  const IdScope id(item.document.origin);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{width, std::round(width * 9 / 16)};
  const bool pressed = ImGui::InvisibleButton("card", size + ImVec2(0, px(26)), ImGuiButtonFlags_EnableNav);
  outline_if_focused();
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddImageRounded(item.picture->texture(), corner, corner + size, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
  if (ImGui::IsItemHovered()) list->AddRect(corner, corner + size, kAccent, px(6), 0, px(2.5F));
  const std::string title = item.document.root.text_of("title");
  name_item(title);
  const float font = ImGui::GetFontSize() * std::min(0.94F, width / ImGui::CalcTextSize(title.c_str()).x - 0.03F);
  list->AddText(nullptr, std::floor(font), corner + ImVec2(px(2), size.y + px(4)), kText, title.c_str());
  tooltip(item.document.root.text_of("description"));
  return pressed;
}

const Gallery::Item* Gallery::cards() {
  ImGui::BeginChild("cards", {}, ImGuiChildFlags_NavFlattened, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float gap = px(10);
  const float room = ImGui::GetContentRegionAvail().x;
  const int columns = std::max(2, static_cast<int>(room / (px(kNarrowestCard) + gap)));
  const Item* chosen = nullptr;
  const Item* best = nullptr;
  std::string topic;
  int column = 0;
  for (const Item& item : items_) {
    if (!matches(item)) continue;
    // Enter takes the one whose title has the words soonest.
    if (!best || item.words.find(lowercase(search_)) < best->words.find(lowercase(search_))) best = &item;
    if (std::exchange(topic, item.topic) != item.topic) {
      headline(topic, 18, kAccent);
      column = 0;
    }
    if (column++ % columns > 0) ImGui::SameLine(0, gap);
    if (card(item, std::floor(room / static_cast<float>(columns) - gap))) chosen = &item;
  }
  if (!best) paragraph("Nothing has all of those words.", kMuted);
  ImGui::EndChild();
  return !search_.empty() && is_confirmed() ? best : chosen;
}

const document::Document* Gallery::show() {
  const bool narrow = is_narrow_screen();
  if (Dialog::unless_displaced("gallery", open_))
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize - ImVec2(px(48), px(48)) * (narrow ? 0.25F : 1));
  const Dialog dialog("gallery", open_, "Scenes and lessons");
  if (!dialog) return nullptr;
  if (!narrow) ImGui::SameLine(px(214));
  // A keyboard on the screen would hide the cards.
  if (ImGui::IsWindowAppearing() && ImGui::GetIO().MouseSource == ImGuiMouseSource_Mouse) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(80));
  ImGui::InputTextWithHint("##search", "Search, as for “thin film”, “evanescent” or “harmonics”", &search_);
  ImGui::SameLine();
  if (flat_button("Close", "Esc") || ImGui::IsKeyPressed(ImGuiKey_Escape)) open_ = false;
  constexpr std::array kLevels{std::pair("Any level", ""), std::pair("School", "What a school's syllabus has"),
                               std::pair("University", "What goes beyond that")};
  if (!narrow) ImGui::SetCursorPosX(px(214));
  level_ = button_row(kLevels, level_).value_or(level_);
  if (!narrow) {
    topic_list();
    ImGui::SameLine();
  }
  const Item* chosen = cards();
  open_ = open_ && !chosen;
  return chosen ? &chosen->document : nullptr;
}

}  // namespace phasor::ui
