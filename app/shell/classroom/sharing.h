#pragma once

#include "app/scene/files/links.h"
#include "app/shell/mode.h"

namespace phasor::ui {

// The contents of the top bar's Share menu. `shown` is the open lesson or scene, if there is one, and `file` is what to
// call its page.
void share_menu(Services& services, const std::function<std::optional<io::Link>()>& shown,
                const std::filesystem::path& file);

}  // namespace phasor::ui
