#include <gtest/gtest.h>

#include "app/platform/linux/bus.h"
#include "app/scene/files/files.h"
#include "tests/support/desktop.h"

namespace phasor::ui {
namespace {

// The window on a bus of the test's own, on which the test plays the desktop's file dialog.
class Portal : public ::testing::Test {
 protected:
  void SetUp() override {
    const std::string address = "unix:path=" + folder / "bus";
    io::write_file(folder / "bus.conf", "<busconfig><listen>" + address + R"(</listen><policy context="default">
      <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>)");
    daemon_ = std::make_unique<test::Process>(
        std::vector<std::string>{test::tool("dbus-daemon"), "--nofork", "--config-file", folder / "bus.conf"});
    ASSERT_TRUE(test::eventually([&] { return (portal_ = bus::connect(address.c_str())) != nullptr; }))
        << daemon_->err();
    desktop = std::make_unique<test::Desktop>(test::Desktop::Strings{"julia-rabbit"}, folder / "",
                                              test::Desktop::Strings{"DBUS_SESSION_BUS_ADDRESS=" + address});
  }

  // Presses the keys, and gives that outcome for the file. Returns the method that was called.
  std::string answer(const std::string& keys, std::uint32_t outcome, const std::string& file) {
    dbus_bus_request_name(portal_.get(), "org.freedesktop.portal.Desktop", 0, nullptr);
    desktop->send({"key", keys});
    bus::Message call;
    const auto is_asked = [&] {
      dbus_connection_read_write(portal_.get(), 0);
      call.reset(dbus_connection_pop_message(portal_.get()));
      return call && dbus_message_has_interface(call.get(), "org.freedesktop.portal.FileChooser") != 0;
    };
    if (!test::eventually(is_asked)) return "none";
    const bus::Message reply(dbus_message_new_method_return(call.get()));
    bus::Writer(reply).add("/request/1", DBUS_TYPE_OBJECT_PATH);
    const bus::Message response(dbus_message_new_signal("/request/1", "org.freedesktop.portal.Request", "Response"));
    bus::Writer values(response);
    values.add(outcome);
    values.within(DBUS_TYPE_ARRAY, "{sv}", [&](bus::Writer& results) {
      results.option("uris", "as", [&](bus::Writer& value) {
        value.within(DBUS_TYPE_ARRAY, "s", [&](bus::Writer& uris) { uris.add("file://" + folder / file); });
      });
    });
    send(reply);
    EXPECT_TRUE(desktop->has("dialog: "));
    send(response);
    EXPECT_TRUE(desktop->lacks("dialog: "));
    return dbus_message_get_member(call.get()) + std::string(" ") + dbus_message_get_signature(call.get());
  }

  test::TemporaryFolder folder;
  std::unique_ptr<test::Desktop> desktop;

 private:
  void send(const bus::Message& message) const {
    dbus_connection_send(portal_.get(), message.get(), nullptr);
    dbus_connection_flush(portal_.get());
  }

  std::unique_ptr<test::Process> daemon_;
  bus::Connection portal_;
};

TEST_F(Portal, ItsDialogSavesAndOpensAndWithoutItOursDoes) {
  desktop->press({"ctrl+o"});
  EXPECT_TRUE(desktop->has("../"));
  desktop->press({"Escape"});

  EXPECT_EQ(answer("ctrl+s", 1, "no.toml"), "SaveFile ssa{sv}");
  EXPECT_FALSE(std::filesystem::exists(folder / "no.toml"));
  EXPECT_EQ(answer("ctrl+s", 0, "%E6%B3%A2%201"), "SaveFile ssa{sv}");
  EXPECT_EQ(test::contents_of(folder / "波 1.toml"), desktop->state().work);

  io::write_file(folder / "b.toml", "kind = 'julia'\ntitle = 'Another'");
  EXPECT_EQ(answer("ctrl+o", 0, "b.toml"), "OpenFile ssa{sv}");
  EXPECT_TRUE(desktop->has("Another"));
  desktop->click("Recent");
  desktop->click("波 1.toml");
  EXPECT_TRUE(desktop->lacks("Another"));
}

}  // namespace
}  // namespace phasor::ui
