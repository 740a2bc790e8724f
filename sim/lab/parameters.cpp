#include "sim/lab/parameters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/fault.h"
#include "sim/lab/host/words.h"
#include "sim/lab/ptx/workspaces.h"

namespace phasor::lab {
namespace {

using Entry = ptx::DebugInfo::Entry;
using Tag = ptx::DebugInfo::Tag;
using Passing = Parameter::Passing;

constexpr std::string_view kTexture = "cudaTextureObject_t";

// A type without its aliases, its qualifiers and its array bounds.
struct BareType {
  const Entry* entry = nullptr;
  bool is_const = false;
  bool is_texture = false;
  bool is_surface = false;
  std::vector<std::size_t> shape{};

  [[nodiscard]] bool is_pointer() const { return entry->tag == Tag::pointer || entry->tag == Tag::reference; }
  [[nodiscard]] bool has_members() const {
    return entry->tag == Tag::structure || entry->tag == Tag::class_type || entry->tag == Tag::union_type;
  }
  [[nodiscard]] std::size_t count() const {
    return std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
  }
  [[nodiscard]] std::size_t bytes() const { return is_pointer() ? 8 : entry->bytes; }
};

BareType bare(const ptx::DebugInfo& types, std::size_t place) {
  BareType type{&types.at(place)};
  for (;; type.entry = &types.at(type.entry->type)) {
    const Tag tag = type.entry->tag;
    if (tag != Tag::alias && tag != Tag::constant && tag != Tag::is_volatile && tag != Tag::is_restricted &&
        tag != Tag::array)
      return type;
    type.is_const = type.is_const || tag == Tag::constant;
    type.is_texture = type.is_texture || type.entry->name == kTexture;
    type.is_surface = type.is_surface || type.entry->name == "cudaSurfaceObject_t";
    for (const std::size_t range : type.entry->children) type.shape.push_back(types.at(range).count);
  }
}

std::string spelled(const ptx::DebugInfo& types, const BareType& type) {
  if (type.is_texture) return std::string(kTexture);
  if (type.entry->tag == Tag::function_type) return "function";
  if (!type.is_pointer()) return type.entry->name.empty() ? "struct" : type.entry->name;
  const BareType target = bare(types, type.entry->type);
  return (target.is_const ? "const " : "") + spelled(types, target) + (type.entry->tag == Tag::pointer ? "*" : "&");
}

// A number, or a vector of them.
std::optional<Element> plain_element(const BareType& type) {
  const Entry& entry = *type.entry;
  const auto bytes = static_cast<int>(entry.bytes);
  if (entry.tag == Tag::enumeration) return Element{'i', bytes};
  if (entry.tag == Tag::base && bytes <= 8) {
    using Info = ptx::DebugInfo;
    const bool has_sign = entry.encoding == Info::is_signed || entry.encoding == Info::signed_letter;
    return Element{
        entry.encoding == Info::real ? 'f' : (entry.encoding == Info::boolean ? 'b' : (has_sign ? 'i' : 'u')), bytes};
  }
  const std::optional<Element> named =
      type.has_members() && !entry.is_users ? Element::named(entry.name) : std::nullopt;
  return named && named->size() == entry.bytes ? named : std::nullopt;
}

// Of a union, only the first. The members of a base class count as the struct's own.
void for_members(const ptx::DebugInfo& types, const BareType& type, const std::string& name,
                 const std::function<void(const std::string&, const Entry&)>& work) {
  for (const std::size_t child : type.entry->children) {
    const Entry& member = types.at(child);
    if (member.tag != Tag::member || member.is_bit_field || member.name == "__vptr") continue;
    const bool is_unnamed = member.name.empty() || member.name.starts_with("__b_");
    work(is_unnamed ? name : (name.empty() ? "" : name + ".") + member.name, member);
    if (type.entry->tag == Tag::union_type) return;
  }
}

// Pointers are left null.
void add_fields(const ptx::DebugInfo& types, const BareType& type, const std::string& name, std::size_t offset,
                std::vector<Field>& fields) {
  const std::optional<Element> plain = plain_element(type);
  for (std::size_t i = 0; i < std::min(type.count(), kMostFields) && fields.size() < kMostFields; ++i) {
    const std::string own = type.shape.empty() ? name : fmt::format("{}[{}]", name, i);
    const std::size_t start = offset + i * type.bytes();
    for (int lane = 0; plain && lane < plain->lanes; ++lane)
      fields.push_back({plain->kind, plain->bytes, start + plain->lane(lane).offset,
                        plain->lanes > 1 ? own + '.' + "xyzw"[lane] : own});
    if (plain || !type.has_members()) continue;
    for_members(types, type, own, [&](const std::string& path, const Entry& member) {
      add_fields(types, bare(types, member.type), path, start + member.offset, fields);
    });
  }
}

// Memory whose type has no numbers in it is taken as bytes.
std::optional<Element> element_of(const ptx::DebugInfo& types, BareType type) {
  if (type.entry->tag == Tag::nothing) return Element{'u', 1};
  if (plain_element(type) || !type.has_members()) return plain_element(type);
  type.shape.clear();
  std::vector<Field> fields;
  add_fields(types, type, "", 0, fields);
  return fields.empty() ? Element{'u', 1, std::max(1, static_cast<int>(type.bytes()))}
                        : Element::of_struct(std::move(fields), type.bytes());
}

// `place` says where the value is.
void add_parameters(const ptx::DebugInfo& types, std::size_t type_place, Parameter place, std::vector<Parameter>& all) {
  BareType type = bare(types, type_place);
  place.type = spelled(types, type);
  if (type.has_members() && type.shape.empty() && !plain_element(type)) {
    return for_members(types, type, place.name, [&](const std::string& path, const Entry& member) {
      Parameter part = place;
      part.name = path;
      part.offset += member.offset;
      add_parameters(types, member.type, std::move(part), all);
    });
  }
  const bool is_handle = type.is_pointer() || type.is_texture;
  if (is_handle && !type.shape.empty()) return;
  if (type.is_texture) {
    place.passing = Passing::texture;
    place.read_only = true;
    return all.push_back(std::move(place));
  }
  if (is_handle) {
    place.passing = Passing::pointer;
    type = bare(types, type.entry->type);
    place.read_only = type.is_const;
  }
  const std::optional<Element> element = type.is_surface ? std::nullopt : element_of(types, type);
  place.base_type = spelled(types, type);
  place.element = element.value_or(Element{});
  place.usable = element.has_value();
  place.shape = type.shape;
  // A variable that the kernel may write is a result, so it is shown as an array.
  if (!is_handle && !place.read_only && place.shape.empty()) place.shape = {1};
  all.push_back(std::move(place));
}

// From a call such as tex2D<float>(name, x, y); or if none has the name, from the first.
void describe_texture(Parameter& texture, host::Words words, char usual_kind) {
  constexpr std::array<std::string_view, 4> kReaders{"tex1Dfetch", "tex1D", "tex2D", "tex3D"};
  texture.element = {usual_kind, 4};
  texture.base_type = usual_kind == 'f' ? "float" : "int";
  const std::string name = texture.name.substr(texture.name.rfind('.') + 1);
  bool has_any = false;
  for (; words.size() > 2; words = words.subspan(1)) {
    const auto reader = std::ranges::find(kReaders, words[0]);
    if (reader == kReaders.end()) continue;
    const std::size_t angled = words[1] == "<" ? host::bracket_length(words.subspan(1)) : 0;
    const bool has_name = host::has(host::inside(words.subspan(1 + angled)), name);
    if (std::exchange(has_any, true) && !has_name) continue;
    texture.texture_axes = static_cast<int>(reader - kReaders.begin());
    const std::string type = fmt::format("{}", fmt::join(host::inside(words.subspan(1, angled)), " "));
    if (const std::optional<Element> element = Element::named(type)) {
      texture.element = *element;
      texture.base_type = type;
    }
    if (has_name) return;
  }
}

// From such as "void scale<float>(float const*, float)". The parameters are in its last bracket.
std::string name_of_kernel(const std::string& symbol) {
  std::string name = demangled(symbol);
  int depth = 0;
  for (bool is_done = !name.ends_with(')'); !is_done && !name.empty(); name.pop_back()) {
    depth += (name.back() == ')' ? 1 : 0) - (name.back() == '(' ? 1 : 0);
    is_done = depth == 0;
  }
  for (const std::string_view start : {"void ", "(anonymous namespace)::"}) {
    if (name.starts_with(start)) name.erase(0, start.size());
  }
  return name;
}

// One that starts with the addresses of others is left as it is.
void add_variable(const ptx::DebugInfo& types, const ptx::Variable& variable, std::vector<Parameter>& all) {
  const Entry* entry = types.find(variable.name);
  if (!entry || !entry->is_users || variable.space == ptx::Space::shared || bare(types, entry->type).is_const) return;
  bool has_addresses = false;
  std::string bytes =
      variable.first_bytes([&](std::string_view /*symbol*/, bool /*is_generic*/) { return has_addresses = true; });
  if (has_addresses) return;
  std::vector<Parameter> own;
  add_parameters(types, entry->type,
                 {.name = variable_name(variable.name),
                  .read_only = variable.space == ptx::Space::constant,
                  .variable = variable.name},
                 own);
  if (!bytes.empty()) bytes.resize(variable.bytes);
  for (Parameter& parameter : own) {
    const std::size_t size = BareType{.shape = parameter.shape}.count() * parameter.element.size();
    if (!bytes.empty() && parameter.passing == Passing::value)
      parameter.declared = bytes.substr(parameter.offset, size);
    if (parameter.usable) all.push_back(std::move(parameter));
  }
}

}  // namespace

Kernel describe_kernel(const ptx::Module& module, const ptx::Function& entry, const ptx::DebugInfo& types,
                       std::string_view source) {
  Kernel kernel{.name = name_of_kernel(entry.name), .symbol = entry.name};
  const Entry* function = types.find(entry.name);
  if (!function) throw std::runtime_error("the compiler did not describe " + kernel.name);
  for (const std::size_t child : function->children) {
    const Entry& declared = types.at(child);
    if (declared.tag != Tag::parameter) continue;
    const std::size_t slot = kernel.slots.size();
    const std::string name = declared.name.empty() ? fmt::format("arg{}", slot) : declared.name;
    kernel.slots.push_back({name, spelled(types, bare(types, declared.type)), entry.parameters.at(slot).bytes});
    add_parameters(types, declared.type, {.name = name, .read_only = true, .slot = static_cast<int>(slot)},
                   kernel.parameters);
  }
  // A member that the lab cannot make is left null.
  std::erase_if(kernel.parameters,
                [](const Parameter& each) { return !each.usable && each.name.find('.') != kNotFound; });

  ptx::Module own = module;
  own.keep_only({entry.name});
  for (const ptx::Variable& variable : own.variables) {
    add_variable(types, variable, kernel.parameters);
    kernel.has_dynamic_shared = kernel.has_dynamic_shared || variable.is_dynamic;
    kernel.waits_for_grid = kernel.waits_for_grid || variable.name == ptx::kGridWorkspace;
  }
  const std::string text = own.text();
  const auto mentions = [&](std::string_view part) { return text.find(part) != kNotFound; };
  kernel.axes = mentions("ctaid.z") ? 3 : (mentions("ctaid.y") || (mentions("%tid.y") && !mentions("%tid.z")) ? 2 : 1);
  for (Parameter& parameter : kernel.parameters) {
    if (parameter.passing == Passing::texture)
      describe_texture(parameter, host::words_of(source), mentions(".v4.s32.") || mentions(".v4.u32.") ? 'i' : 'f');
  }
  return kernel;
}

std::map<std::string, std::size_t> sizes_of_types(const ptx::DebugInfo& types) {
  std::map<std::string, std::size_t> sizes;
  for (const auto& [place, entry] : types.entries) {
    const BareType type = bare(types, place);
    if (entry.tag == Tag::alias || type.has_members()) sizes[entry.name] = type.count() * type.bytes();
  }
  return sizes;
}

}  // namespace phasor::lab
