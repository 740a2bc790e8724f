#include <fmt/printf.h>

#include <cstring>

#include "sim/core/platform/system.h"
#include "sim/core/text.h"
#include "sim/lab/cpu/accesses.h"
#include "sim/lab/cpu/execution.h"

// printf, malloc, free and assert, which on a GPU the driver has.
namespace phasor::lab::cpu {
namespace {

// NVRTC follows the host, and the browser's examples are compiled on Linux.
constexpr std::size_t kLongBytes = kInBrowser ? 8 : sizeof(long);
constexpr int kWidestField = 999;

struct BadFormat : std::exception {};

class Printer {
 public:
  Printer(const Turn& turn, int lane, Bits values) : turn_(turn), lane_(lane), next_(values) {}

  // Throws BadFormat.
  std::string print(Bits format_address) {
    const std::string format = string_at(format_address);
    std::string text;
    for (std::size_t at = 0; at < format.size();) {
      const std::size_t start = std::min(format.find('%', at), format.size());
      text += format.substr(at, start - at);
      at = std::min(format.find_first_not_of("0123456789-+ #.*hlz", start + 1), format.size() - 1) + 1;
      if (start < format.size()) text += converted(format.substr(start, at - start));
    }
    return text;
  }

  int count = 0;

 private:
  [[nodiscard]] std::string string_at(Bits address) const {
    for (std::string text;; ++address) {
      const char* letter = bytes_at(turn_, lane_, address, 1);
      if (!letter) throw BadFormat();
      if (*letter == 0 || text.size() == kMostPrinted) return text;
      text += *letter;
    }
  }

  Bits take(std::size_t bytes) {
    next_ = (next_ + bytes - 1) / bytes * bytes + bytes;
    const char* place = bytes_at(turn_, lane_, next_ - bytes, bytes);
    if (!place) throw BadFormat();
    Bits value = 0;
    std::memcpy(&value, place, bytes);
    ++count;
    return value;
  }

  // Such as "%-8.3" from "%-*.3lf".
  std::string without_length(std::string_view conversion) {
    std::string start;
    for (const char letter : conversion.substr(0, conversion.size() - 1)) {
      if (letter == '*') start += std::to_string(std::clamp(static_cast<int>(take(4)), -kWidestField, kWidestField));
      if (std::string_view("*hlz").find(letter) == kNotFound) start += letter;
    }
    return start;
  }

  // What is no conversion is printed as it stands.
  std::string converted(const std::string& conversion) {
    const char letter = conversion.back();
    const auto is_one_of = [&](std::string_view letters) { return letters.find(letter) != kNotFound; };
    if (letter == '%') return "%";
    if (!is_one_of("cdiouxXpaAeEfFgGs") || conversion.size() > 16) return conversion;
    const std::string start = without_length(conversion);
    for (const std::string_view number : ptx::words_in(start.substr(1))) {
      if (number.size() > 4) return conversion;
    }
    if (letter == 's') {
      const Bits address = take(8);
      return fmt::sprintf(start + 's', address == 0 ? "(null)" : string_at(address));
    }
    if (letter == 'p') return fmt::sprintf(start + 's', fmt::format("{:#x}", take(8)));
    if (letter == 'c') return fmt::sprintf(start + 'c', static_cast<char>(take(4)));
    if (is_one_of("aAeEfFgG")) return fmt::sprintf(start + letter, std::bit_cast<double>(take(8)));
    const auto longs = std::ranges::count(conversion, 'l') + 2 * std::ranges::count(conversion, 'z');
    const std::size_t bytes = longs == 0 ? 4 : (longs == 1 ? kLongBytes : 8);
    const Type type{is_one_of("di") ? 's' : 'u',
                    static_cast<int>(bytes >> std::min<std::ptrdiff_t>(2, std::ranges::count(conversion, 'h')))};
    return fmt::sprintf(start + "ll" + letter, type.extended(take(bytes)));
  }

  const Turn& turn_;
  int lane_;
  Bits next_;
};

Bits print(const Turn& turn, int lane, Bits format, Bits values) {
  Notes& notes = turn.block.notes;
  if (notes.printed_bytes >= kMostPrinted) return 0;
  Printer printer(turn, lane, values);
  try {
    const std::string text = printer.print(format);
    notes.printed[turn.block.number] += text;
    notes.printed_bytes += text.size();
  } catch (const BadFormat&) {
    turn.stop(lane, CheckSite::Kind::print);
  } catch (const fmt::format_error&) {
    turn.stop(lane, CheckSite::Kind::print);
  }
  return printer.count;
}

}  // namespace

void call_library(const Turn& turn) {
  Device& device = turn.block.device;
  const Call& call = device.code.calls[turn.instruction.target];
  const auto function = static_cast<Library>(turn.instruction.modifiers.variant);
  for_lanes(turn.lanes, [&](int lane) {
    char* frame = turn.warp.frames[turn.depth].memory_of(lane);
    const auto argument = [&](std::size_t i) {
      Bits value = 0;
      std::memcpy(&value, frame + call.arguments.at(i).place, std::min(sizeof value, call.arguments[i].bytes));
      return value;
    };
    Bits result = 0;
    if (function == Library::print) {
      result = print(turn, lane, argument(0), argument(1));
    } else if (function == Library::allocate) {
      const std::optional<std::size_t> offset = device.heap.allocate(std::min<Bits>(argument(0), Heap::kBytes));
      result = offset ? address_of(kHeapRegion) + *offset : 0;
    } else if (function == Library::assertion) {
      turn.stop(lane, CheckSite::Kind::assertion);
    } else if (argument(0) != 0 &&
               !device.heap.release(std::min<Bits>(argument(0) - address_of(kHeapRegion), Heap::kBytes))) {
      turn.stop(lane, CheckSite::Kind::release);
    }
    for (const FrameSpan& span : call.results)
      std::memcpy(frame + span.place, &result, std::min(sizeof result, span.bytes));
  });
}

}  // namespace phasor::lab::cpu
