#include "app/cli/kernel_arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "app/lab/values.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::cli {
namespace {

using lab::Parameter;

// The settings' own paths start from the source's folder.
std::string from_here(const std::string& value) {
  const bool is_file = lowercase(value).find(".npy") != kNotFound;
  return is_file ? std::filesystem::absolute(value).string() : value;
}

// From such as "4,4,random:16" or "{2, [1,2,3]}". A vector, or an array with no brackets, takes several numbers.
void add_members(std::string_view text, const std::vector<const Parameter*>& members, lab::Settings& settings) {
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  const std::vector<std::string> parts = lab::split(text, ",");
  std::vector<std::string> names;
  std::size_t taken = 0;
  for (const Parameter* member : members) {
    names.push_back(member->name);
    const std::span rest = std::span(parts).subspan(std::min(taken, parts.size()));
    std::size_t count = std::reduce(member->shape.begin(), member->shape.end(), std::size_t{1}, std::multiplies()) *
                        member->element.lanes;
    if (member->is_array() && !rest.empty() && (member->passing != Parameter::Passing::value || is_letter(rest[0][0])))
      count = 1;
    if (!rest.empty() && rest[0].starts_with('['))
      count =
          std::ranges::find_if(rest, [](const std::string& part) { return part.ends_with(']'); }) - rest.begin() + 1;
    settings.values[member->name] =
        from_here(fmt::format("{}", fmt::join(rest.first(std::min(count, rest.size())), ",")));
    taken += count;
  }
  if (taken != parts.size())
    throw InputError(fmt::format("{} does not fit {}; give those with commas between, or each as --arg NAME=VALUE",
                                 in_quotes(text), fmt::join(names, ", ")));
}

// Returns false if it is not written NAME=VALUE.
bool add_named(const std::string& argument, const lab::Kernel& kernel, lab::Settings& settings, std::set<int>& slots) {
  const std::string name = argument.substr(0, argument.find('='));
  if (name == argument) return false;
  const std::string value = argument.substr(name.size() + 1);
  std::vector<const Parameter*> found;
  std::vector<std::string> names;
  for (const Parameter& each : kernel.parameters) {
    if (each.name == name || each.name.starts_with(name + '.')) found.push_back(&each);
    names.push_back(each.name);
  }
  if (found.empty() && std::filesystem::exists(argument)) return false;
  if (found.empty())
    throw InputError(fmt::format("--arg: {} has no {}; {}", kernel.name, in_quotes(name), suggest(name, names)));
  slots.erase(found[0]->slot);
  found.size() == 1 ? static_cast<void>(settings.values[found[0]->name] = from_here(value))
                    : add_members(value, found, settings);
  return true;
}

}  // namespace

void add_arguments(const std::vector<std::string>& arguments, const lab::Kernel& kernel, lab::Settings& settings) {
  std::set<int> slots;
  for (int slot = 0; slot < std::ssize(kernel.slots); ++slot) slots.insert(slot);
  std::vector<std::string> in_turn;
  for (const std::string& argument : arguments) {
    if (!add_named(argument, kernel, settings, slots)) in_turn.push_back(argument);
  }
  if (in_turn.empty()) return;
  std::vector<const Parameter*> open;
  for (const Parameter& each : kernel.parameters) {
    if (slots.contains(each.slot)) open.push_back(&each);
  }
  // Each member of a struct may have its own.
  if (in_turn.size() == open.size()) {
    for (std::size_t i = 0; i < open.size(); ++i) settings.values[open[i]->name] = from_here(in_turn[i]);
    return;
  }
  if (in_turn.size() != slots.size()) {
    const std::size_t needed = kernel.slots.size();
    const std::size_t given = needed - slots.size() + in_turn.size();
    const std::string lacking = given < needed ? kernel.slots[*std::next(slots.begin(), std::ssize(in_turn))].name : "";
    throw InputError(fmt::format("{} takes {} argument{}, and --arg gave {}{}", kernel.signature(), needed,
                                 needed == 1 ? "" : "s", given,
                                 lacking.empty() ? "" : fmt::format("; {} has none", in_quotes(lacking))));
  }
  for (auto text = in_turn.begin(); const int slot : slots) {
    std::vector<const Parameter*> members = open;
    std::erase_if(members, [&](const Parameter* each) { return each->slot != slot; });
    if (members.size() == 1) settings.values[members[0]->name] = from_here(*text);
    if (members.size() > 1) add_members(*text, members, settings);
    ++text;
  }
}

}  // namespace phasor::cli
