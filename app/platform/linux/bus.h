#pragma once

#include <dbus/dbus.h>

#include <memory>
#include <new>
#include <string>

#include "sim/core/non_copyable.h"

// Owners for libdbus, whose calls that build a message fail only for want of memory.
namespace phasor::bus {

struct Release {
  void operator()(DBusMessage* message) const { dbus_message_unref(message); }
  void operator()(DBusConnection* connection) const {
    dbus_connection_flush(connection);
    dbus_connection_close(connection);
    dbus_connection_unref(connection);
  }
};
using Message = std::unique_ptr<DBusMessage, Release>;
using Connection = std::unique_ptr<DBusConnection, Release>;

// Null if nothing answers there.
inline Connection connect(const char* address) {
  Connection connection(dbus_connection_open_private(address, nullptr));
  return connection && dbus_bus_register(connection.get(), nullptr) != 0 ? std::move(connection) : nullptr;
}

// Adds values to a message, or to a container in one.
class Writer : NonCopyable {
 public:
  explicit Writer(const Message& message) { dbus_message_iter_init_append(message.get(), &place_); }

  void add(std::uint32_t number, int type = DBUS_TYPE_UINT32) {
    check(dbus_message_iter_append_basic(&place_, type, &number));
  }
  void add(const std::string& text, int type = DBUS_TYPE_STRING) {
    if (dbus_validate_utf8(text.c_str(), nullptr) == 0) return add("", type);  // libdbus would abort
    const char* letters = text.c_str();
    check(dbus_message_iter_append_basic(&place_, type, static_cast<const void*>(&letters)));
  }
  void add_bytes(const std::string& text) {
    within(DBUS_TYPE_ARRAY, "y", [&](Writer& bytes) {
      for (const char letter : text + '\0')
        check(dbus_message_iter_append_basic(&bytes.place_, DBUS_TYPE_BYTE, &letter));
    });
  }
  void within(int type, const char* contents, const auto& fill) {
    Writer inner;
    check(dbus_message_iter_open_container(&place_, type, contents, &inner.place_));
    fill(inner);
    check(dbus_message_iter_close_container(&place_, &inner.place_));
  }
  // An entry of an a{sv}.
  void option(const std::string& key, const char* signature, const auto& fill) {
    within(DBUS_TYPE_DICT_ENTRY, nullptr, [&](Writer& entry) {
      entry.add(key);
      entry.within(DBUS_TYPE_VARIANT, signature, fill);
    });
  }

 private:
  Writer() = default;
  static void check(dbus_bool_t done) {
    if (done == 0) throw std::bad_alloc();
  }

  DBusMessageIter place_{};
};

}  // namespace phasor::bus
