#pragma once

#include "support/workbench.h"

namespace skep::test {

/// The program `skep` at a pseudo-terminal, as a user has it. Its home and warehouse are in `folder`.
class Terminal {
public:
    Terminal(const ScratchFolder& folder, Lines arguments);
    Terminal(const Terminal&) = delete;
    ~Terminal();

    void type(std::string_view keys) const;

    /// Reads on until the text appears. Throws if the program ends, or is silent for a minute.
    void await(std::string_view text);

    /// Waits for a prompt, and for the line editor to take over the keyboard.
    void awaitPrompt(std::string_view prompt = ")> ");

    /// Waits for the end, and gives the exit status.
    int finish();

private:
    int terminal_ = -1;
    int process_ = -1;
    std::string unread_;
};

} // namespace skep::test
