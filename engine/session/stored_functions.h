#pragma once

#include "session/session.h"

namespace skep {

/// While it lives, a statement can call the functions that the metastore keeps. A library is loaded only if
/// its function is called, and each statement sees the definitions as they are when it starts.
class StoredFunctions {
public:
    explicit StoredFunctions(StatementRun& run);
    StoredFunctions(const StoredFunctions&) = delete;
    ~StoredFunctions();

private:
    UserFunctions& functions_;
    std::vector<std::string> loaded_;
};

/// Asks once a session before it loads a library. With an empty one, `symbol` is the Java class of a
/// built-in.
void defineFunction(UserFunctions& functions, const std::string& name, const std::string& symbol,
                    const std::string& library, StatementRun& run);

} // namespace skep
