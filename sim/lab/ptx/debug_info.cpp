#include "sim/lab/ptx/debug_info.h"

#include <fmt/format.h>

#include <stdexcept>

#include "sim/core/text.h"
#include "sim/lab/ptx/line_records.h"
#include "sim/lab/ptx/module.h"

namespace phasor::lab::ptx {
namespace {

// The bytes of a section, in which a symbol counts as zero.
class Section {
 public:
  Section(std::string_view ptx, std::string_view name) {
    const std::size_t start = place_after(ptx, "{", ptx.find(fmt::format(".section\t{}", name)));
    for (const std::string_view line : lines_of(ptx.substr(start, ptx.find('}', start) - start))) {
      const std::vector<std::string_view> words = words_in(line.substr(0, line.find_first_of("+-")));
      for (std::size_t i = 1; i < words.size(); ++i) {
        const std::uint64_t value = is_digit(words[i][0]) ? number_in(words[i]) : 0;
        bytes_.append(reinterpret_cast<const char*>(&value), bytes_of_type(words[0]));
      }
    }
  }

  [[nodiscard]] std::size_t place() const { return at_; }
  [[nodiscard]] bool has_more() const { return at_ < bytes_.size(); }
  void go_to(std::size_t place) { at_ = place; }

  std::size_t number(int count) {
    std::uint64_t value = 0;
    for (int i = 0; i < count; ++i) value |= std::uint64_t{static_cast<unsigned char>(bytes_.at(at_++))} << (8 * i);
    return value;
  }

  // LEB128: seven bits to a byte.
  std::size_t long_number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint64_t byte = number(1);
      value |= (byte & 0x7fU) << std::min(shift, 63U);
      if (byte < 0x80) return value;
    }
  }

  std::string text() {
    std::string found(&bytes_.at(at_));
    at_ += found.size() + 1;
    return found;
  }

 private:
  std::string bytes_;
  std::size_t at_ = 0;
};

// How one kind of entry is written.
struct Abbreviation {
  DebugInfo::Tag tag = DebugInfo::Tag::nothing;
  bool has_children = false;
  std::vector<std::pair<std::size_t, std::size_t>> attributes_and_forms;
};

std::map<std::size_t, Abbreviation> read_abbreviations(Section section) {
  std::map<std::size_t, Abbreviation> all;
  for (std::size_t code = 0; section.has_more() && (code = section.long_number()) != 0;) {
    Abbreviation& each = all[code];
    each.tag = static_cast<DebugInfo::Tag>(section.long_number());
    each.has_children = section.number(1) != 0;
    for (std::size_t attribute = 1; attribute != 0;) {
      attribute = section.long_number();
      if (const std::size_t form = section.long_number(); attribute != 0)
        each.attributes_and_forms.emplace_back(attribute, form);
    }
  }
  return all;
}

// Of a block, the operand of its first operation, which for a member is its offset.
std::size_t read_number(Section& section, std::size_t form) {
  enum Form {
    address = 1,
    block2 = 3,
    data2 = 5,
    data4 = 6,
    data8 = 7,
    block1 = 10,
    data1 = 11,
    flag = 12,
    signed_data = 13,
    data = 15,
    far_reference = 16,
    reference = 19
  };
  switch (form) {
    case block1:
    case block2: {
      const std::size_t length = section.number(form == block1 ? 1 : 2);
      const std::size_t end = section.place() + length;
      const std::size_t operand = length > 1 && section.number(1) == 0x23 ? section.long_number() : 0;
      section.go_to(end);
      return operand;
    }
    case data1:
    case flag:
      return section.number(1);
    case data2:
      return section.number(2);
    case data4:
    case reference:
    case far_reference:
      return section.number(4);
    case address:
    case data8:
      return section.number(8);
    case signed_data:
    case data:
      return section.long_number();
    default:
      throw std::runtime_error(fmt::format("the compiler's debugging records have the unknown form {}", form));
  }
}

DebugInfo::Entry read_entry(Section& section, const Abbreviation& abbreviation, std::size_t source_file) {
  enum Attribute {
    name = 0x03,
    bytes = 0x0b,
    bits = 0x0d,
    count = 0x37,
    offset = 0x38,
    file = 0x3a,
    line = 0x3b,
    encoding = 0x3e,
    type = 0x49
  };
  constexpr std::size_t kSymbol = 0x2007;
  constexpr std::size_t kTextForm = 8;
  DebugInfo::Entry entry{.tag = abbreviation.tag};
  for (const auto& [attribute, form] : abbreviation.attributes_and_forms) {
    if (form == kTextForm) {
      std::string text = section.text();
      if (attribute == name || attribute == kSymbol) (attribute == name ? entry.name : entry.symbol) = std::move(text);
      continue;
    }
    const std::size_t value = read_number(section, form);
    if (attribute == bytes) entry.bytes = value;
    if (attribute == bits) entry.is_bit_field = true;
    if (attribute == count) entry.count = value;
    if (attribute == offset) entry.offset = value;
    if (attribute == file) entry.is_users = value == source_file;
    if (attribute == line) entry.line = static_cast<int>(value);
    if (attribute == encoding) entry.encoding = value;
    if (attribute == type) entry.type = value;
  }
  return entry;
}

}  // namespace

const DebugInfo::Entry* DebugInfo::find(std::string_view symbol) const {
  for (const auto& [place, entry] : entries) {
    if (entry.symbol == symbol) return &entry;
  }
  return nullptr;
}

DebugInfo read_debug_info(std::string_view ptx) {
  constexpr std::size_t kHeaderBytes = 11;
  const std::map<std::size_t, Abbreviation> abbreviations = read_abbreviations({ptx, ".debug_abbrev"});
  const auto source_file = static_cast<std::size_t>(number_of_source(ptx));
  Section section(ptx, ".debug_info");
  DebugInfo info;
  std::vector<std::size_t> parents;
  for (section.go_to(kHeaderBytes); section.has_more();) {
    const std::size_t place = section.place();
    const std::size_t code = section.long_number();
    if (code == 0) {
      if (!parents.empty()) parents.pop_back();
      continue;
    }
    info.entries[place] = read_entry(section, abbreviations.at(code), source_file);
    if (!parents.empty()) info.entries[parents.back()].children.push_back(place);
    if (abbreviations.at(code).has_children) parents.push_back(place);
  }
  return info;
}

}  // namespace phasor::lab::ptx
