#include "sim/lab/messages.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

using Kind = Declaration::Kind;

std::string lines_taken_by(const Declaration& found) {
  return found.first_line == found.last_line ? fmt::format("line {}", found.first_line)
                                             : fmt::format("lines {} to {}", found.first_line, found.last_line);
}

}  // namespace

// NVRTC writes "kernel.cu(12): error: ...", and quotes the line below that.
std::vector<Message> read_log(std::string_view log) {
  constexpr std::string_view kStart = "kernel.cu(";
  std::vector<Message> messages;
  for (std::string_view line : lines_of(log)) {
    Message message{1, {}};
    if (line.starts_with(kStart)) {
      std::from_chars(std::to_address(line.begin() + kStart.size()), std::to_address(line.end()), message.line);
      line = line.substr(line.find(':') + 1);
    } else if (line.starts_with(' ') || line.find("error") == kNotFound || line.find(':') == kNotFound) {
      continue;
    }
    const std::size_t colon = line.find(':');
    const char* level =
        line.substr(0, colon).find("error") != kNotFound || line.starts_with("ptxas") ? "error" : "warning";
    if (line.substr(0, colon).find("note") != kNotFound) level = "note";
    message.text = fmt::format("{}: {}", level, trimmed(line.substr(colon + 1)));
    messages.push_back(message);
  }
  return messages;
}

void add_advice(const Outline& outline, std::vector<Message>& messages) {
  const std::vector<Message> errors = messages;
  const auto any_error = [&](const auto& matches) {
    return std::ranges::any_of(errors, [&](const Message& each) { return each.is_error() && matches(each); });
  };
  const auto says = [&](const std::string& words) {
    return any_error([&](const Message& error) { return error.text.find(words) != kNotFound; });
  };
  const bool has_host_code = std::ranges::count(outline.declarations, Kind::host_function, &Declaration::kind) > 0;
  for (const Declaration& found : outline.declarations) {
    const auto note = [&](const std::string& text) { messages.push_back({found.first_line, "note: " + text}); };
    const bool common = std::ranges::any_of(
        std::array{"<std", "<cstd", "math", "iostream", "cuda.h", "cuda_runtime", "launch_param", "time", "<vector"},
        [&](const char* part) { return found.name.find(part) != kNotFound; });
    if (found.kind == Kind::include && !common && (says("undefined") || says("namespace")))
      note(found.name + " was skipped, since the lab reads no headers; paste in what the kernel needs from it");
    if (found.kind == Kind::host_function && says(fmt::format("\"{}\" is undefined", found.name)))
      note(found.name + "() is a host function; put __device__ before it, so that a kernel can call it");
    if (found.kind == Kind::other && any_error([&](const Message& error) {
          return error.line == found.first_line && error.text.find("redeclaration of type name") != kNotFound &&
                 error.text.find("prelude") != kNotFound;
        })) {
      note(fmt::format("the lab defines this type already; remove {}", lines_taken_by(found)));
    } else if (found.kind == Kind::other && has_host_code && any_error([&](const Message& error) {
                 return error.line >= found.first_line && error.line <= found.last_line;
               })) {
      note(fmt::format("if only the host's code needs it, remove {}", lines_taken_by(found)));
    }
  }
}

Message why_no_kernel(const Outline& outline) {
  for (const Declaration& found : outline.declarations) {
    if (found.kind != Kind::kernel || !found.is_template) continue;
    return {found.first_line, fmt::format("error: {0} is a template; below it, name the types to use, as in: template "
                                          "__global__ void {0}<float>(float*);",
                                          found.name)};
  }
  return {1, "error: there is no kernel here; one starts with __global__ void"};
}

}  // namespace phasor::lab
