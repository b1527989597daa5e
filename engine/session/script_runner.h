#pragma once

#include "session/session.h"

namespace skep {

/// Takes a script through a session, statement by statement.
struct ScriptRunner {
    Session& session;
    RunListener& listener;
    const std::stop_token& stop;
    bool planOnly = false;

    /// In a script that SOURCE reads: how many of them are open, and where the outermost is. The listener
    /// knows only the outermost script, so every span that it is given is this one.
    int sourceDepth = 0;
    Span sourcedAt;

    std::optional<Failure> run(std::string_view script) const;

private:
    void runStatement(const SubstitutedText& text, Span place) const;
    void source(const std::string& path, Span place) const;
    Span shown(Span span) const { return sourceDepth > 0 ? sourcedAt : span; }
};

} // namespace skep
