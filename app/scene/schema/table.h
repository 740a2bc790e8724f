#pragma once

#include <functional>

#include "app/scene/schema/table_reader.h"

namespace phasor::document {

// A property, and the member that its value goes into. That may be the owner's own, one of its kind's, or one of a
// part.
template <class Owner>
struct Key {
  Property property;
  std::function<void(const TableReader&, Owner&)> store{};  // empty if the key is read by hand

  Key(Property unbound) : property(std::move(unbound)) {}
  template <class Holder, class T>
  Key(T Holder::* member, const auto& bound) : property(bound) {
    store = [=](const TableReader& reader, Owner& owner) {
      if constexpr (std::is_same_v<Holder, Owner>) {
        reader.read(bound, owner.*member);
      } else {
        reader.read(bound, std::get<Holder>(owner.kind).*member);
      }
    };
  }
  template <class Part, class T>
  Key(Part Owner::* part, T Part::* member, const auto& bound)
      : property(bound),
        store([=](const TableReader& reader, Owner& owner) { reader.read(bound, owner.*part.*member); }) {}

  void read(const TableReader& reader, Owner& owner) const {
    if (store && (!property.is_optional || reader.has(property))) store(reader, owner);
  }
};

// The keys of one table, or of each table in a list. Each is a named member of a struct that derives from this.
class KeyList {
 public:
  KeyList(const KeyList&) = delete;
  KeyList& operator=(const KeyList&) = delete;

  template <class AnyProperty>
  AnyProperty add(AnyProperty property) {
    property.table = self.path();
    properties.push_back(property);
    return property;
  }

  Properties properties;
  Property self;  // as a key of the table above it

 protected:
  KeyList() = default;
  KeyList(std::string_view key, const char* label, std::string_view help, std::size_t most_entries = 0,
          std::string within = "")
      : self{.key = key,
             .label = label,
             .help = help,
             .type = Property::Type::nested,
             .inner = &properties,
             .most_entries = most_entries,
             .table = std::move(within)} {}
  ~KeyList() = default;
};

// The same, where keys are bound to the members of an `Owner`.
template <class Owner>
class Table : public KeyList {
 public:
  [[nodiscard]] Owner read(const TableReader& reader, Owner owner = {}) const {
    for (const Key<Owner>& key : bound_) key.read(reader, owner);
    return owner;
  }

 protected:
  using KeyList::KeyList;
  auto bind(auto member, const auto& property) {
    bound_.emplace_back(member, property);
    return add(property);
  }
  auto bind(auto part, auto member, const auto& property) {
    bound_.emplace_back(part, member, property);
    return add(property);
  }

 private:
  std::vector<Key<Owner>> bound_;
};

}  // namespace phasor::document
