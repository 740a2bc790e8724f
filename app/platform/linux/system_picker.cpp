#include "app/platform/system_picker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/platform/linux/bus.h"
#include "app/platform/linux/native.h"
#include "sim/core/text.h"

// The desktop's file dialog, through org.freedesktop.portal.FileChooser.
namespace phasor::ui {
namespace {

using bus::Writer;

constexpr const char* kPortal = "org.freedesktop.portal.Desktop";
constexpr const char* kRequest = "org.freedesktop.portal.Request";

// A pattern matches in one case only.
std::string in_any_case(const std::string& extension) {
  std::string pattern = "*";
  for (const char letter : extension)
    pattern += is_letter(letter) ? std::string{'[', letter, static_cast<char>(std::toupper(letter)), ']'}
                                 : std::string{letter};
  return pattern;
}

void add_filter(Writer& filters, const std::vector<std::string>& extensions) {
  filters.within(DBUS_TYPE_STRUCT, nullptr, [&](Writer& filter) {
    filter.add(fmt::format("{}", fmt::join(extensions, " ")));
    filter.within(DBUS_TYPE_ARRAY, "(us)", [&](Writer& patterns) {
      for (const std::string& extension : extensions) {
        patterns.within(DBUS_TYPE_STRUCT, nullptr, [&](Writer& pattern) {
          pattern.add(0);  // a glob
          pattern.add(in_any_case(extension));
        });
      }
    });
  });
}

bus::Message portal_call(const FileQuestion& question) {
  bus::Message call(dbus_message_new_method_call(kPortal, "/org/freedesktop/portal/desktop",
                                                 "org.freedesktop.portal.FileChooser",
                                                 question.saving ? "SaveFile" : "OpenFile"));
  if (!call) throw std::bad_alloc();
  Writer arguments(call);
  arguments.add(
      glfwGetPlatform() == GLFW_PLATFORM_X11 ? fmt::format("x11:{:x}", glfwGetX11Window(glfwGetCurrentContext())) : "");
  arguments.add(question.title);
  arguments.within(DBUS_TYPE_ARRAY, "{sv}", [&](Writer& options) {
    options.option("filters", "a(sa(us))", [&](Writer& value) {
      value.within(DBUS_TYPE_ARRAY, "(sa(us))", [&](Writer& filters) { add_filter(filters, question.extensions); });
    });
    if (!question.folder.empty())
      options.option("current_folder", "ay", [&](Writer& value) { value.add_bytes(question.folder); });
    if (question.saving) options.option("current_name", "s", [&](Writer& value) { value.add(question.name); });
  });
  return call;
}

// The first text at any depth that is a file's address.
std::filesystem::path file_in(DBusMessageIter place) {
  constexpr std::string_view kScheme = "file://";
  for (int type = 0; (type = dbus_message_iter_get_arg_type(&place)) != DBUS_TYPE_INVALID;
       dbus_message_iter_next(&place)) {
    if (const char* text = nullptr; type == DBUS_TYPE_STRING) {
      dbus_message_iter_get_basic(&place, static_cast<void*>(&text));
      if (std::string_view(text).starts_with(kScheme)) return percent_decoded(text + kScheme.size());
    } else if (DBusMessageIter inner{}; dbus_type_is_container(type) != 0) {
      dbus_message_iter_recurse(&place, &inner);
      if (std::filesystem::path file = file_in(inner); !file.empty()) return file;
    }
  }
  return {};
}

}  // namespace

// Each question has a connection of its own, since the portal closes the dialog when that goes.
FileAnswer ask_system(const FileQuestion& question) {
  constexpr int kLongestStart = 5000;  // milliseconds
  constexpr std::uint32_t kCancelled = 1;
  const char* address = std::getenv("DBUS_SESSION_BUS_ADDRESS");
  const std::shared_ptr<DBusConnection> connection = address ? bus::connect(address) : nullptr;
  if (!connection) return {};
  dbus_bus_add_match(connection.get(), fmt::format("type=signal,sender={},interface={}", kPortal, kRequest).c_str(),
                     nullptr);
  if (!bus::Message(dbus_connection_send_with_reply_and_block(connection.get(), portal_call(question).get(),
                                                              kLongestStart, nullptr)))
    return {};
  return [connection]() -> std::optional<std::filesystem::path> {
    if (dbus_connection_read_write(connection.get(), 0) == 0) throw std::runtime_error("the desktop's dialog has gone");
    while (const bus::Message message{dbus_connection_pop_message(connection.get())}) {
      std::uint32_t outcome = 0;
      DBusMessageIter place{};
      if (dbus_message_is_signal(message.get(), kRequest, "Response") == 0 ||
          dbus_message_has_signature(message.get(), "ua{sv}") == 0)
        continue;
      dbus_message_iter_init(message.get(), &place);
      dbus_message_iter_get_basic(&place, &outcome);
      // Some desktops give the next code when their dialog is closed by Esc.
      return outcome >= kCancelled ? std::filesystem::path() : file_in(place);
    }
    return std::nullopt;
  };
}

}  // namespace phasor::ui
