#include "app/lab/code_editor.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <array>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/source/tokens.h"

namespace phasor::ui {
namespace {

using lab::Token;

constexpr float kCodeSize = 14;

ImU32 ink_of(const Token& token) {
  constexpr std::array kKeywords{"if",       "else",     "for",      "while",  "do",   "return", "break",
                                 "continue", "const",    "struct",   "extern", "void", "bool",   "auto",
                                 "template", "unsigned", "volatile", "import", "from"};
  constexpr std::array kBuiltIn{"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize", "atomicAdd"};
  if (token.kind == Token::Kind::comment)
    return token.text.starts_with("//>") ? Ink{0xa898d0, 0x6647b0} : Ink{0x7d879c, 0x5c667a};
  if (token.kind == Token::Kind::directive) return Ink{0x7d879c, 0x5c667a};
  if (token.kind == Token::Kind::number || token.kind == Token::Kind::text) return Ink{0xf0c987, 0x8f5200};
  if (token.kind == Token::Kind::sign) return kText;
  if (token.text.starts_with("__") || std::ranges::count(kBuiltIn, token.text) > 0) return kAccent;
  return lab::Element::named(token.text) || std::ranges::count(kKeywords, token.text) > 0 ? kBlue : kText;
}

float width_of(std::string_view text) {
  return ImGui::GetFont()
      ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, std::to_address(text.begin()), std::to_address(text.end()))
      .x;
}

// `origin` is where the first letter is.
void draw_code(ImDrawList& list, std::string_view text, ImVec2 origin) {
  const float line_height = ImGui::GetFontSize();
  const ImVec2 limit = list.GetClipRectMax();
  const float top = list.GetClipRectMin().y - line_height;
  ImVec2 pen = origin;
  const auto write = [&](std::string_view part, ImU32 ink) {
    for (std::size_t end = 0; end != std::string_view::npos && pen.y < limit.y; part.remove_prefix(end + 1)) {
      end = part.find('\n');
      const std::string_view line = part.substr(0, end);
      if (pen.y > top && pen.x < limit.x && !line.empty()) {
        list.AddText(pen, ink, std::to_address(line.begin()), std::to_address(line.end()));
        pen.x += width_of(line);
      }
      if (end != std::string_view::npos) pen = {origin.x, pen.y + line_height};
    }
  };
  auto written = text.begin();
  for (const Token& token : lab::tokens_of(text)) {
    write({written, token.text.begin()}, kText);
    write(token.text, ink_of(token));
    written = token.text.end();
  }
}

void draw_margin(const std::string& text, const CodeMarks& marks, Box box, float margin, float top) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect(box.low, box.high, true);
  const float height = ImGui::GetFontSize();
  const auto lines = static_cast<int>(std::ranges::count(text, '\n')) + 1;
  for (int line = std::max(1, static_cast<int>((box.low.y - top) / height)); line <= lines; ++line) {
    const float y = top + static_cast<float>(line - 1) * height;
    if (y > box.high.y) break;
    const bool marked = std::ranges::count(marks.messages, line, &lab::Message::line) > 0;
    const Box row{{box.low.x, y}, {box.high.x, y + height}};
    if (marked) list->AddRectFilled(row.low, row.high, colour(0xffc261, 44));
    if (line == marks.lit_line) list->AddRectFilled(row.low, row.high, kAccentFaint);
    const std::string number = std::to_string(line);
    name_box((marked ? "marked line " : (line == marks.lit_line ? "lit line " : "line ")) + number, row);
    list->AddText({box.low.x + margin - width_of(number), y}, marked ? kWarning : Ink{0x596277, 0x7d879c},
                  number.c_str());
  }
  list->PopClipRect();
}

// Returns the line of the one that was clicked.
int draw_notes(std::span<const CodeMarks::Note> notes, Box column, float top) {
  const float height = ImGui::GetFontSize();
  const Regular font(12.5F);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->PushClipRect(column.low, column.high, true);
  int clicked = 0;
  for (const auto& [line, text, ink] : notes) {
    const Box row{{column.low.x, top + static_cast<float>(line - 1) * height},
                  {column.high.x, top + static_cast<float>(line) * height}};
    list->AddText({row.high.x - px(6) - width_of(text), row.centre().y - ImGui::GetFontSize() / 2}, ink, text.c_str());
    name_box(text, row);
    if (!ImGui::IsWindowHovered() || !row.contains(ImGui::GetMousePos()) || !column.contains(ImGui::GetMousePos()))
      continue;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) clicked = line;
  }
  list->PopClipRect();
  return clicked;
}

void bring_into_view(ImGuiWindow& inner, int line) {
  const float height = ImGui::GetFontSize();
  const float y = static_cast<float>(line - 1) * height;
  if (y < inner.Scroll.y || y + 2 * height > inner.Scroll.y + inner.Size.y)
    ImGui::SetScrollY(&inner, y - inner.Size.y / 2);
}

}  // namespace

// A new line starts as far in as the last.
int CodeEditor::assist(ImGuiInputTextCallbackData* data) {
  const std::string_view all(data->Buf, data->BufTextLen);
  if (const int line = std::exchange(static_cast<CodeEditor*>(data->UserData)->wanted_line_, 0); line > 0) {
    const std::vector<std::string_view> lines = lines_of(all);
    const auto place = line <= std::ssize(lines) ? lines[line - 1].end() - all.begin() : std::ssize(all);
    data->CursorPos = data->SelectionStart = data->SelectionEnd = static_cast<int>(place);
  }
  std::string_view before = all.substr(0, data->CursorPos);
  if (!ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::GetIO().KeyCtrl || !before.ends_with('\n')) return 0;
  before.remove_suffix(1);
  before.remove_prefix(before.rfind('\n') + 1);
  const std::string indent =
      std::string(before.substr(0, before.find_first_not_of(" \t"))) + (before.ends_with('{') ? "  " : "");
  data->InsertChars(data->CursorPos, indent.c_str());
  return 0;
}

// Dear ImGui does the editing with invisible letters, and coloured ones are drawn in their places.
std::string CodeEditor::show(std::string text, const CodeMarks& marks, ImVec2 size, bool read_only) {
  const Monospace font(kCodeSize);
  const Box box{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + size};
  const float margin =
      width_of(std::to_string(std::max<std::ptrdiff_t>(10, std::ranges::count(text, '\n') + 1))) + px(8);
  const float notes_width = marks.notes.empty() ? 0 : px(84);
  ImGui::GetWindowDrawList()->AddRectFilled(box.low, box.high, kBackdrop, px(6));
  ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetID("##code"));
  if (state && text != last_text_) state->ReloadUserBufAndKeepSelection();
  if (wanted_line_ > 0) ImGui::SetKeyboardFocusHere();
  ImGui::SetCursorScreenPos(box.low + ImVec2(margin, 0));
  for (const ImGuiCol place : {ImGuiCol_Text, ImGuiCol_FrameBg, ImGuiCol_NavCursor}) ImGui::PushStyleColor(place, 0);
  const std::string before = text;
  ImGui::InputTextMultiline(
      "##code", &text, size - ImVec2(margin + notes_width, 0),
      read_only ? ImGuiInputTextFlags_ReadOnly : ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways,
      assist, this);
  ImGui::PopStyleColor(3);
  // Escape would take back all that has been typed since the click.
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) text = before;
  last_text_ = text;
  ImGuiWindow& inner = *ImGui::GetCurrentWindow()->DC.ChildWindows.back();
  if (std::exchange(lit_line_, marks.lit_line) != marks.lit_line && lit_line_ > 0) bring_into_view(inner, lit_line_);
  const ImVec2 origin = inner.Pos + ImGui::GetStyle().FramePadding -
                        ImVec2(state && ImGui::IsItemActive() ? state->Scroll.x : 0, inner.Scroll.y);
  draw_margin(text, marks, box, margin, origin.y);
  clicked_line_ = draw_notes(marks.notes, {{box.high.x - notes_width, box.low.y}, box.high}, origin.y);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(inner.InnerRect.Min, inner.InnerRect.Max, true);
  draw_code(list, text, origin);
  list.PopClipRect();
  return text;
}

}  // namespace phasor::ui
