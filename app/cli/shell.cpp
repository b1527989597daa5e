#include "cli/shell.h"

#include "cli/completion.h"
#include "cli/interrupt.h"
#include "cli/line_editor.h"
#include "sql/script.h"

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <utility>

namespace skep {
namespace {

class Shell {
public:
    explicit Shell(Console& console) : console_(console) {}

    /// Adds a line to the statement being typed, and runs it if it is whole.
    void take(const std::string& line) {
        pending_ += line + '\n';
        const bool mayEnd = line.find(';') != std::string::npos || pending_.size() == line.size() + 1;
        if (mayEnd && (sql::isComplete(pending_) || sql::isFarewell(line)))
            runPending();
    }

    void runPending() {
        const std::string script = std::exchange(pending_, {});
        for (const Span place : sql::splitScript(script))
            ended_ = ended_ || sql::isFarewell(script.substr(place.begin, place.end - place.begin));
        if (const int status = console_.run(script); status != 0)
            status_ = status;
        ended_ = ended_ || console_.outputClosed() || InterruptGuard::received() == SIGTERM;
    }

    int fromPipe() {
        for (std::string line; !ended_ && InterruptGuard::received() == 0 && std::getline(std::cin, line);)
            take(line);
        runPending();
        return status_;
    }

    void fromTerminal(Connection& connection) {
        LineEditor editor(dataFolder() + "/history", [&](std::string_view line, std::string_view word) {
            return completions(pending_ + std::string(line), word, connection);
        });
        while (!ended_) {
            std::string prompt = "skep (" + connection.currentDatabase() + ")> ";
            if (!pending_.empty())
                prompt = std::string(prompt.size() - 2, ' ') + "> ";
            const LineEditor::Input input = editor.read(prompt);
            if (input.outcome == LineEditor::Outcome::Line) {
                take(input.line);
            } else {
                pending_.clear();
                ended_ = input.outcome == LineEditor::Outcome::End;
            }
        }
    }

private:
    Console& console_;
    std::string pending_;
    int status_ = 0;
    bool ended_ = false;
};

} // namespace

int runShell(Console& console, Connection& connection) {
    Shell shell(console);
    if (!isatty(STDIN_FILENO))
        return shell.fromPipe();
    shell.fromTerminal(connection);
    return 0;
}

} // namespace skep
