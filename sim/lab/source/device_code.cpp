#include "sim/lab/source/device_code.h"

#include <fmt/format.h>

#include <array>

#include "sim/core/cuda/compiler.h"
#include "sim/core/processor.h"
#include "sim/core/text.h"
#include "sim/lab/source/messages.h"
#include "sim/lab/source/tokens.h"
#include "sim/lab/source/toolkit.h"

namespace phasor::lab {
namespace {

constexpr int kMostAttempts = 12;
// C++20 frowns on `+=` to a volatile, but nvcc's usual C++17 does not.
constexpr const char* kQuietAboutVolatile = "--diag-suppress=3012,3013";

struct Attempt {
  Compilation optimised;
  Compilation for_debugger;
  std::vector<Message> messages;
};

// An error that was passed over, with the text that was left out for it.
struct Excused {
  Message error;
  std::string text;
};

Attempt attempt(const Source& source, const std::string& text, const std::vector<Instance>& instances,
                int architecture) {
  if constexpr (kCudaBuilt) {
    const std::string implied = implied_includes(text, source.text);
    const std::array headers{lab_headers()[0], EmbeddedFile{"implied", implied}};
    std::vector<std::string> options{
        "--pre-include=prelude", "--pre-include=implied", "--device-as-default-execution-space", "--no-cache",
        "--device-int128",       kQuietAboutVolatile};
    if (uses_cccl(text) || uses_cccl(implied)) options.emplace_back("-DPHASOR_WITH_CCCL");
    if (architecture == kNoGpu) options.emplace_back("--ptxas-options=-O0");  // it has only to accept the PTX
    if (!source.fuses) options.emplace_back("--fmad=false");
    for (const std::string& folder : toolkit_folders()) options.push_back("-I" + folder);
    std::vector<std::string> expressions;
    for (const Instance& instance : instances) expressions.push_back(instance.expression);
    const auto run = [&](const char* option, bool assembles) {
      std::vector<const char*> all{option};
      for (const std::string& each : options) all.push_back(each.c_str());
      return compile_cuda(text, headers, architecture == kNoGpu ? kCpuArchitecture : architecture, all,
                          {expressions, assembles});
    };
    Attempt made{run("--generate-line-info", true), {}, {}};
    if (made.optimised.succeeded) made.for_debugger = run("--device-debug", false);
    const Compilation& told =
        made.optimised.succeeded && !made.for_debugger.succeeded ? made.for_debugger : made.optimised;
    made.messages = read_log(told.log);
    made.optimised.succeeded = told.succeeded;
    if (!told.succeeded && std::ranges::none_of(made.messages, &Message::is_error))
      made.messages.push_back({1, "error: " + told.log});
    return made;
  }
  throw std::runtime_error("this Phasor was built without CUDA, so it has no compiler");
}

// Drops the smallest piece around each error. Returns false if there is none.
bool drop_host_pieces(Outline& outline, const std::vector<Message>& messages, std::vector<Excused>& excused) {
  std::vector<Piece> dropped;
  for (const Message& error : messages) {
    if (!error.is_error() || redefines_prelude(error)) continue;
    const auto holds = [&](const Piece& piece) {
      return piece.first_line <= error.line && error.line <= piece.last_line;
    };
    // A struct's members come after it.
    const auto piece = std::ranges::find_if(outline.pieces.rbegin(), outline.pieces.rend(), holds);
    if (piece == outline.pieces.rend()) continue;
    excused.push_back({error, outline.device_source.substr(piece->begin, piece->end - piece->begin)});
    dropped.push_back(*piece);
  }
  for (const Piece& piece : dropped) {
    outline.drop(piece);
    std::erase_if(outline.pieces,
                  [&](const Piece& each) { return each.begin >= piece.begin && each.end <= piece.end; });
  }
  return !dropped.empty();
}

// If a kernel misses something that was left out, the error in that is the one to mend.
void recall_errors(std::vector<Message>& messages, const std::vector<Excused>& excused) {
  std::vector<Message> recalled;
  for (const auto& [error, text] : excused) {
    const auto is_missed = [&](const Token& token) {
      const auto names_it = [&](const Message& each) {
        return each.text.find(fmt::format("\"{}\"", token.text)) != kNotFound;
      };
      return token.kind == Token::Kind::word && std::ranges::any_of(messages, names_it);
    };
    if (std::ranges::any_of(tokens_of(text), is_missed)) recalled.push_back(error);
  }
  messages.insert(messages.begin(), recalled.begin(), recalled.end());
}

}  // namespace

DeviceCode compile_device_code(const Source& source, const std::vector<host::Launch>& launches, int architecture) {
  DeviceCode code{.outline = outline_of(source.text)};
  std::vector<Instance> instances = instances_of(code.outline, launches, source.instances);
  // In a source with no sign of host code, every error is the user's to see.
  const bool is_whole_program = std::ranges::any_of(code.outline.declarations,
                                                    [](const Declaration& each) {
                                                      return each.kind == Declaration::Kind::host_function ||
                                                             each.kind == Declaration::Kind::include;
                                                    }) ||
                                source.text.find("std::") != kNotFound || source.text.find("__host__") != kNotFound;
  std::vector<Excused> excused;
  Attempt made;
  for (int count = 0; count < kMostAttempts; ++count) {
    made = attempt(source, code.outline.device_source, instances, architecture);
    if (made.optimised.succeeded || !is_whole_program || !drop_host_pieces(code.outline, made.messages, excused)) break;
  }
  code.messages = made.messages;
  drop_moot_warnings(code.outline, code.messages);
  for (const Instance& instance : instances) {
    if (!instance.is_guess) continue;
    code.messages.push_back(
        {instance.line, fmt::format("note: nothing says how to use this template, so the lab takes {0}; for "
                                    "another, write a line such as //> {0}",
                                    instance.expression)});
  }
  for (const Declaration& found : code.outline.declarations) {
    if (found.kind == Declaration::Kind::launching_kernel)
      code.messages.push_back(
          {found.first_line,
           fmt::format("warning: {} is left out, since the lab cannot run a kernel that launches another",
                       found.name)});
  }
  // A template that fails does not keep the other kernels from running.
  if (!made.optimised.succeeded && !instances.empty()) {
    Attempt without = attempt(source, code.outline.device_source, {}, architecture);
    if (without.optimised.ptx.find(".entry") != kNotFound && without.optimised.succeeded) {
      made = std::move(without);
      instances.clear();
      for (Message& message : code.messages)
        message.text.replace(0, message.is_error() ? 5 : 0, message.is_error() ? "warning" : "");
    }
  }
  if (!made.optimised.succeeded) {
    recall_errors(code.messages, excused);
    add_advice(code.outline, code.messages);
    return code;
  }
  for (std::size_t i = 0; i < instances.size(); ++i) code.symbols[instances[i].expression] = made.optimised.symbols[i];
  code.ptx = std::move(made.optimised.ptx);
  code.cubin = std::move(made.optimised.cubin);
  code.debug_ptx = std::move(made.for_debugger.ptx);
  return code;
}

}  // namespace phasor::lab
