#include "cli/terminal.h"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace skep::test {

Terminal::Terminal(const ScratchFolder& folder, Lines arguments) {
    arguments.insert(arguments.begin(), {"env", "TERM=vt100", "HOME=" + folder.path(),
                                         "XDG_DATA_HOME=", buildFolder() + "/skep"});
    std::vector<char*> argv(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); ++i)
        argv[i] = arguments[i].data();

    winsize size{.ws_row = 24, .ws_col = 200};
    process_ = forkpty(&terminal_, nullptr, nullptr, &size);
    if (process_ < 0)
        throw std::system_error(errno, std::generic_category(), "forkpty");
    if (process_ == 0) {
        execvp(argv[0], argv.data());
        _exit(127);
    }
}

Terminal::~Terminal() {
    if (process_ > 0) {
        kill(process_, SIGKILL);
        finish();
    }
    close(terminal_);
}

void Terminal::type(std::string_view keys) const {
    if (write(terminal_, keys.data(), keys.size()) != std::ssize(keys))
        throw std::system_error(errno, std::generic_category(), "typing");
}

void Terminal::await(std::string_view text) {
    while (unread_.find(text) == std::string::npos) {
        pollfd waiting{terminal_, POLLIN};
        std::array<char, 4096> block{};
        const ssize_t size = poll(&waiting, 1, 60'000) > 0 ? read(terminal_, block.data(), block.size()) : 0;
        if (size <= 0)
            throw std::runtime_error("Awaited '" + std::string(text) + "' in: " + unread_);
        unread_.append(block.data(), size);
    }
    unread_.erase(0, unread_.find(text) + text.size());
}

void Terminal::awaitPrompt(std::string_view prompt) {
    await(prompt);
    for (termios modes{}; tcgetattr(terminal_, &modes) == 0 && (modes.c_lflag & ICANON) != 0;)
        usleep(1000);
}

int Terminal::finish() {
    int status = 0;
    waitpid(std::exchange(process_, -1), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

} // namespace skep::test
