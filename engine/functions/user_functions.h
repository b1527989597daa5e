#pragma once

#include "functions/context.h"

#include <functional>
#include <map>

namespace skep {

struct Definition;

/// The functions made by CREATE FUNCTION. Names are in lower case, and a permanent one is `database.name`.
class UserFunctions {
public:
    /// `symbol` is a skep_function in the shared library at that path, which is loaded now. With no library
    /// it is the Java class of one of Hive's built-ins. Replaces a function of the same name.
    void add(const std::string& name, const std::string& symbol, const std::optional<std::string>& library);

    /// False if there is no such function.
    bool drop(const std::string& name) { return functions_.erase(name) > 0; }

    bool contains(const std::string& name) const { return functions_.contains(name); }

    /// In order.
    std::vector<std::string> names() const;

    /// By the name as it stands, or else within `database`.
    const Definition* find(std::string_view name, const std::string& database) const;

    /// Is told the `database.name` of a function that a statement calls and nothing defines. It may add it,
    /// so that a permanent function's library loads only at its first use.
    std::function<void(const std::string&)> onUnknown;

private:
    std::map<std::string, std::shared_ptr<const Definition>, std::less<>> functions_;
};

} // namespace skep
