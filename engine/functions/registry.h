#pragma once

#include "functions/call.h"

#include <unordered_map>

namespace skep {

using ScalarBinder = std::function<BoundFunction(Call&)>;
using AggregateBinder = std::function<BoundAggregate(Call&)>;
using TableBinder = std::function<BoundGenerator(Call&)>;

/// The planner types and runs window functions, so they have only their help here.
struct WindowOnly {};

/// In the order of FunctionKind.
using Binder = std::variant<ScalarBinder, AggregateBinder, TableBinder, WindowOnly>;

struct Definition {
    std::string_view name; // the name that its calls carry, whichever synonym was written
    std::string_view signature;
    std::string_view summary; // empty for what only the planner calls
    std::string_view family;
    Binder binder;
};

/// The built-in functions. It keeps views of the texts that it is given.
class Registry {
public:
    static const Registry& builtIn();

    const Definition* find(std::string_view name) const;
    const std::unordered_map<std::string_view, Definition>& all() const { return definitions_; }

    /// The function's name is the start of its signature.
    void add(std::string_view signature, std::string_view summary, Binder binder);
    void addOperator(std::string_view name, std::string_view signature, std::string_view summary,
                     Binder binder);

    /// Another name for a function. Calls of an alias take the function's name; those of a synonym keep
    /// theirs.
    void addAlias(std::string_view alias, std::string_view name);
    void addSynonym(std::string_view synonym, std::string_view name);

private:
    Registry();

    std::unordered_map<std::string_view, Definition> definitions_;
    std::string_view family_;
};

/// The user's function of this name, else the built-in one, else null.
const Definition* findDefinition(std::string_view name, const FunctionContext& context);

} // namespace skep
