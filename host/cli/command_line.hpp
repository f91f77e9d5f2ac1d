#pragma once

#include <optional>
#include <span>
#include <string>

#include "cli/command.hpp"

namespace ouro {

/// Sets the options that `arguments` give, or returns the help if they ask for it. Throws BadInput.
std::optional<std::string> read_command_line(const CommandInfo& command, std::span<const std::string> arguments,
                                             Options& options);

}  // namespace ouro
