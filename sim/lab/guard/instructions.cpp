#include "sim/lab/guard/instructions.h"

#include <algorithm>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

using ptx::Space;

// Whatever is in no list is refused, so that a later PTX cannot bring in a new way to fault.
constexpr std::string_view kHarmless =
    " abs activemask add addc and bfe bfi bfind bmsk bra brev clz cnot copysign cos cvt cvta div dp2a dp4a ex2 exit "
    "fence fma fns isspacep lg2 lop3 mad mad24 madc max membar min mma mov movmatrix mul mul24 nanosleep neg not or "
    "pmevent popc prmt rcp rem ret rsqrt sad selp set setp shf shl shr sin slct sqrt sub subc szext tanh testp "
    "vabsdiff "
    "vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 vmin vmin2 vmin4 vset vset2 vset4 vshl "
    "vshr vsub vsub2 vsub4 xor ";
// These leave an access's address and size as they are. Hints for the caches start L1 or L2, and do too.
constexpr std::string_view kPlainModifiers =
    " weak volatile relaxed acquire release acq_rel cta cluster gpu sys nc ca cg cs lu cv wb wt noftz "
    "and or xor cas exch add inc dec min max ";

bool is_listed(std::string_view list, std::string_view word) {
  return list.find(' ' + std::string(word) + ' ') != kNotFound;
}

void read_modifiers(const ptx::Statement& instruction, Access& access) {
  std::size_t lanes = 1;
  std::string_view rest = std::string_view(instruction.opcode).substr(instruction.operation().size());
  while (!rest.empty()) {
    const std::string_view word = rest.substr(1, rest.find('.', 1) - 1);
    rest.remove_prefix(word.size() + 1);
    if (word == "shared::cta" || word == "param::entry" || word == "param::func") {
      access.space = word[0] == 's' ? Space::shared : Space::parameter;
    } else if (ptx::space_named(word) != Space::generic) {
      access.space = ptx::space_named(word);
    } else if (word == "v2" || word == "v4" || word == "v8") {
      lanes = word[1] - '0';
    } else if (ptx::bytes_of_type(word) > 0) {
      access.bytes = ptx::bytes_of_type(word);
    } else if (!is_listed(kPlainModifiers, word) && !word.starts_with("L1::") && !word.starts_with("L2::")) {
      throw Unguardable(instruction);
    }
  }
  access.bytes *= lanes;
}

}  // namespace

unsigned Access::spaces() const {
  if (space != Space::generic) return bit_of(space);
  const unsigned atomic = bit_of(Space::global) | bit_of(Space::shared);
  if (kind == CheckSite::Kind::atomic) return atomic;
  return atomic | bit_of(Space::local) | (kind == CheckSite::Kind::read ? bit_of(Space::constant) : 0);
}

std::optional<Access> access_of(const ptx::Statement& instruction) {
  const std::string_view operation = instruction.operation();
  if (!is_listed(" ld ldu st atom red ", operation)) return std::nullopt;
  Access access{.operand = operation == "st" || operation == "red" ? 0U : 1U};
  if (!operation.starts_with("ld")) access.kind = operation == "st" ? CheckSite::Kind::write : CheckSite::Kind::atomic;
  read_modifiers(instruction, access);
  std::string address = instruction.operands.size() > access.operand ? instruction.operands[access.operand] : "";
  std::erase_if(address, [](char letter) { return letter <= ' '; });
  if (!address.starts_with('[') || !address.ends_with(']') || instruction.operands[0].starts_with('.') ||
      access.bytes == 0)
    throw Unguardable(instruction);
  const std::size_t sign = std::min(address.find_first_of("+-", 2), address.size() - 1);
  access.base = address.substr(1, sign - 1);
  access.offset = address.substr(sign, address.size() - 1 - sign);
  if (access.offset.starts_with('+')) access.offset.erase(0, 1);
  // The GPU has atomics on vectors only in global memory.
  if (access.kind == CheckSite::Kind::atomic && access.space == Space::generic &&
      instruction.operands.back().starts_with('{'))
    access.space = Space::global;
  return access;
}

std::optional<std::string> warp_mask_of(const ptx::Statement& instruction) {
  const bool has_mask =
      is_listed(" shfl vote match redux elect ", instruction.operation()) || instruction.opcode == "bar.warp.sync";
  if (!has_mask || !instruction.has_modifier("sync")) return std::nullopt;
  return instruction.operands.back();
}

int texture_axes_of(const ptx::Statement& instruction) {
  // Such as tex.2d.v4.f32.f32, in which the last type is the coordinates'.
  const std::vector<std::string_view> words = ptx::words_in(instruction.opcode);
  if (words.size() != 5 || !is_listed(" 1d 2d 3d ", words[1]) || instruction.operands.size() != 2)
    throw Unguardable(instruction);
  if (words[4] == "f32") return words[1][0] - '0';
  if (words[1] != "1d") throw Unguardable(instruction);
  return 0;
}

const ptx::Statement& labelled(const ptx::Function& function, const std::string& label, const ptx::Statement& user) {
  const auto is_it = [&](const ptx::Statement& each) {
    return each.kind == ptx::Statement::Kind::label && ptx::words_in(each.text).at(0) == label;
  };
  if (std::ranges::count_if(function.body, is_it) != 1 || is_it(function.body.back())) throw Unguardable(user);
  return *std::next(std::ranges::find_if(function.body, is_it));
}

bool is_harmless(const ptx::Statement& instruction) {
  if (instruction.text.find('[') != kNotFound) return false;
  if (!is_listed(" bar barrier ", instruction.operation())) return is_listed(kHarmless, instruction.operation());
  if (instruction.has_modifier("cluster")) return true;  // which is the block
  // Only __syncthreads and its kin: barrier 0, with no count of threads.
  const std::vector<std::string>& operands = instruction.operands;
  if (instruction.has_modifier("red")) return operands.size() == 3 && operands[1] == "0";
  return instruction.has_modifier("sync") && operands == std::vector<std::string>{"0"};
}

}  // namespace phasor::lab
