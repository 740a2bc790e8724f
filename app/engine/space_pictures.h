#pragma once

#include <filesystem>

#include "app/engine/space_player.h"
#include "app/figure/figure.h"

// Pictures and figures of scenes in three dimensions.
namespace phasor::engine {

// Of the player's run as it stands, with room for the plots.
figure::Figure space_figure(SpacePlayer& player, const std::shared_ptr<const document::Setup>& setup,
                            figure::PageStyle style);
// The picture is that at the end of the scene's duration. A figure's readings are final.
Task<> print_space(Processor& processor, document::Document scene, figure::PageStyle style, bool as_figure,
                   std::filesystem::path file);

}  // namespace phasor::engine
