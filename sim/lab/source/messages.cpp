#include "sim/lab/source/messages.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

int number_at(std::string_view text) {
  int number = 0;
  std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
  return number;
}

bool is_common_header(const std::string& name) {
  const bool is_standard = name.find('.') == kNotFound;
  return is_standard ||
         std::ranges::any_of(std::array{"std", "math.h", "cuda.h", "cuda_runtime", "launch_param", "time.h", "string.h",
                                        "limits.h", "float.h", "assert.h", "curand", "cub/cub"},
                             [&](const char* part) { return name.find(part) != kNotFound; });
}

}  // namespace

// NVRTC writes "kernel.cu(12): error: ...", and quotes the line below that. After an error in a header, it tells
// "at line 12 of kernel.cu" what led there.
std::vector<Message> read_log(std::string_view log) {
  constexpr std::string_view kStart = "kernel.cu(";
  std::vector<Message> messages;
  for (std::string_view line : lines_of(log)) {
    if (line.ends_with(" of kernel.cu") && !messages.empty() && messages.back().line == 0)
      messages.back().line = number_at(line.substr(line.rfind("line ") + 5));
    Message message{0, {}};
    if (line.starts_with(kStart)) {
      message.line = number_at(line.substr(kStart.size()));
    } else if (line.starts_with(' ') || line.find("error") == kNotFound || line.find(':') == kNotFound) {
      continue;
    }
    if (line.find("): ") != kNotFound && !line.starts_with("ptxas")) line = line.substr(line.find("): ") + 2);
    const std::size_t colon = line.find(':');
    const char* level =
        line.substr(0, colon).find("error") != kNotFound || line.starts_with("ptxas") ? "error" : "warning";
    if (line.substr(0, colon).find("note") != kNotFound) level = "note";
    message.text = fmt::format("{}: {}", level, trimmed(line.substr(colon + 1)));
    constexpr std::string_view kOwn = "#warning directive: ";
    if (const std::size_t at = message.text.find(kOwn); at != kNotFound) message.text.erase(at, kOwn.size());
    if (message.line > 0 || message.is_error()) messages.push_back(message);
  }
  return messages;
}

void add_advice(const Outline& outline, std::vector<Message>& messages) {
  using Kind = Declaration::Kind;
  const std::vector<Message> errors = messages;
  const auto says = [&](const std::string& words) {
    return std::ranges::any_of(
        errors, [&](const Message& each) { return each.is_error() && each.text.find(words) != kNotFound; });
  };
  for (const Declaration& found : outline.declarations) {
    const auto note = [&](const std::string& text) { messages.push_back({found.first_line, "note: " + text}); };
    if (found.kind == Kind::include && !is_common_header(found.name) && (says("undefined") || says("namespace")))
      note(found.name + " was skipped; put it beside this file, or paste in what the kernel needs from it");
    if (found.kind == Kind::host_function && says(fmt::format("\"{}\" is undefined", found.name)))
      note(found.name + "() is a host function; put __device__ before it, so that a kernel can call it");
  }
  for (const Message& error : errors) {
    const auto note = [&](const char* text) { messages.push_back({error.line, std::string("note: ") + text}); };
    if (redefines_prelude(error)) note("the lab defines this type already; remove this line");
    if (error.text.find("open source file") != kNotFound)
      note("this header comes with NVIDIA's CUDA Toolkit 13, which needs no GPU; install that, or set CUDA_PATH to it");
    if (error.text.find("texture is not a template") != kNotFound)
      note("CUDA 12 removed texture references; give the kernel a cudaTextureObject_t parameter instead");
  }
}

void drop_moot_warnings(const Outline& outline, std::vector<Message>& messages) {
  std::erase_if(messages, [&](const Message& message) {
    const auto is_within = [&](const Declaration& found) {
      const bool is_code = found.kind == Declaration::Kind::kernel || found.kind == Declaration::Kind::device_code;
      return is_code && !found.name.empty() && found.first_line <= message.line && message.line <= found.last_line;
    };
    return message.text.find("never referenced") != kNotFound &&
           (message.text.find("function") != kNotFound || std::ranges::none_of(outline.declarations, is_within));
  });
}

bool redefines_prelude(const Message& error) {
  return error.text.find("redeclaration of type name") != kNotFound && error.text.find("prelude") != kNotFound;
}

Message why_no_kernel(const Source& source) {
  if (source.script.empty()) return {0, "error: there is no kernel here; one starts with __global__ void"};
  return {0, "error: no string in this script holds a kernel; one starts with __global__ void"};
}

void to_users_lines(const Source& source, std::vector<Message>& messages) {
  for (Message& message : messages) {
    const LineOrigin origin = source.origin_of(message.line);
    if (message.line > 0 && !origin.file.empty())
      message.text.insert(message.text.find(' '), fmt::format(" {}:{}:", origin.file, origin.line_in_file));
    message.line = origin.line;
  }
}

}  // namespace phasor::lab
