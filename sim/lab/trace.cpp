#include "sim/lab/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

// `marks` are set in a note that already had another thread's number.
constexpr std::string_view kTakeNote = R"(
.visible .global .align 8 .u64 phasor_trace[4];
.func phasor_note(.reg .b64 address, .reg .b64 length, .reg .b32 marks) {
  .reg .b64 first, bytes, notes, at, last, slot;
  .reg .b32 shift, number, size, place, old;
  .reg .pred stop;
  ld.global.u64 first, [phasor_trace];
  ld.global.u64 bytes, [phasor_trace+8];
  ld.global.u64 notes, [phasor_trace+16];
  ld.global.u32 shift, [phasor_trace+24];
  sub.u64 at, address, first;
  setp.ge.u64 stop, at, bytes;
  @stop ret;
  add.u64 last, at, length;
  sub.u64 last, last, 1;
  shr.u64 at, at, shift;
  shr.u64 last, last, shift;
  mov.u32 number, %ctaid.z;
  mov.u32 size, %nctaid.y; mov.u32 place, %ctaid.y; mad.lo.u32 number, number, size, place;
  mov.u32 size, %nctaid.x; mov.u32 place, %ctaid.x; mad.lo.u32 number, number, size, place;
  mov.u32 size, %ntid.z; mov.u32 place, %tid.z; mad.lo.u32 number, number, size, place;
  mov.u32 size, %ntid.y; mov.u32 place, %tid.y; mad.lo.u32 number, number, size, place;
  mov.u32 size, %ntid.x; mov.u32 place, %tid.x; mad.lo.u32 number, number, size, place;
  add.u32 number, number, 1;
NEXT:
  mad.lo.u64 slot, at, 4, notes;
  atom.global.exch.b32 old, [slot], number;
  setp.eq.u32 stop, old, 0;
  setp.eq.or.u32 stop, old, number, stop;
  @!stop red.global.or.b32 [slot], marks;
  add.u64 at, at, 1;
  setp.gt.u64 stop, at, last;
  @!stop bra NEXT;
  ret;
}
)";

// Of an instruction such as "st.global.v4.f32".
int bytes_written(std::string_view name) {
  const std::string_view type = name.substr(name.rfind('.'));
  int bytes = type.ends_with("128") ? 16 : (type.ends_with("64") ? 8 : 4);
  if (type.ends_with("16")) bytes = 2;
  if (type.size() == 3) bytes = 1;
  const std::size_t vector = std::min({name.find(".v2."), name.find(".v4."), name.find(".v8.")});
  return bytes * (vector == kNotFound ? 1 : name[vector + 2] - '0');
}

// For a line such as "@%p1 st.global.f32 [%rd4+8], %f2;".
std::optional<std::string> note_for(std::string_view line) {
  line = trimmed(line);
  const std::string_view guard = line.starts_with('@') ? line.substr(0, line.find_first_of(" \t")) : "";
  line = trimmed(line.substr(guard.size()));
  const std::string_view name = line.substr(0, line.find_first_of(" \t"));
  const bool atomic = name.starts_with("atom.") || name.starts_with("red.");
  const bool elsewhere = std::ranges::any_of(std::array{".shared", ".local", ".param"},
                                             [&](const char* space) { return name.find(space) != kNotFound; });
  const std::size_t open = line.find("[%rd");
  if ((!atomic && !name.starts_with("st.")) || elsewhere || open == kNotFound) return std::nullopt;
  const std::string_view address = line.substr(open + 1, line.find(']', open) - open - 1);
  const std::size_t plus = address.find('+');
  return fmt::format(
      "{{ .reg .b64 phasor_at; add.s64 phasor_at, {}, {}; {} call phasor_note, (phasor_at, {}, {:#x}); }}\n",
      address.substr(0, plus), plus == kNotFound ? "0" : address.substr(plus + 1), guard, bytes_written(name),
      Writer::kSeveral | (atomic ? 0 : Writer::kUnguarded));
}

}  // namespace

std::string traced(std::string_view ptx) {
  std::string result;
  for (const std::string_view line : lines_of(ptx)) {
    result.append(note_for(line).value_or("")).append(line).append("\n");
    if (line.starts_with(".address_size")) result += kTakeNote;
  }
  return result;
}

}  // namespace phasor::lab
