#include "session/commands/handlers.h"

namespace skep {

CommandResult runCommand(const sql::Command& command, const CommandContext& context) {
    return std::visit([&](const auto& one) { return commands::run(one, context); }, command);
}

} // namespace skep
