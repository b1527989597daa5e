#include "functions/user_functions.h"

#include "functions/user/java_classes.h"
#include "functions/user/native_function.h"

#include <fmt/core.h>

namespace skep {

void UserFunctions::add(const std::string& name, const std::string& symbol,
                        const std::optional<std::string>& library) {
    if (!library || library->ends_with(".jar") || symbol.find('.') != std::string::npos) {
        functions_[name] = std::make_shared<const Definition>(builtInOfJavaClass(symbol));
        return;
    }
    if (Registry::builtIn().find(name) || name == "cast")
        throw semanticError(fmt::format("'{}' is a built-in function. Give yours another name.", name));
    functions_[name] = loadNativeFunction(name, symbol, *library);
}

std::vector<std::string> UserFunctions::names() const {
    std::vector<std::string> all;
    all.reserve(functions_.size());
    for (const auto& [name, definition] : functions_)
        all.push_back(name);
    return all;
}

const Definition* UserFunctions::find(std::string_view name, const std::string& database) const {
    auto found = functions_.find(name);
    if (found == functions_.end() && !Registry::builtIn().find(name)) {
        const std::string qualified = name.find('.') == std::string_view::npos
                                          ? fmt::format("{}.{}", database, name)
                                          : std::string(name);
        if (onUnknown && !contains(qualified))
            onUnknown(qualified);
        found = functions_.find(qualified);
    }
    return found == functions_.end() ? nullptr : found->second.get();
}

} // namespace skep
