#pragma once

#include <functional>
#include "app/scene/document/node.h"
#include "sim/core/expression.h"

namespace phasor::document {

// Calls `visit` for each value of a wave scene that is an expression, with its unit if its key has one.
void for_each_expression(Document& document, const std::function<void(Node& value, std::optional<Dimension>)>& visit);

// Wherever an expression uses that name.
void replace_name(Document& document, const std::string& name, const std::string& replacement);

}  // namespace phasor::document
