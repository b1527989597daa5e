#include "catalog/snapshot.h"
#include "planner/bind/table_definition.h"
#include "session/name_pattern.h"
#include "session/statements.h"
#include "types/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace skep {
namespace {

std::vector<std::string> functionNames(const Session& session) {
    std::vector<std::string> names;
    for (FunctionHelp& function : listFunctions(session.functionContext()))
        names.push_back(std::move(function.name));
    for (const auto& [name, macro] : session.macros)
        names.push_back(name);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

std::string signatureOf(const sql::CreateMacro& macro) {
    std::string parameters;
    for (const Field& parameter : macro.parameters)
        parameters +=
            fmt::format("{}{} {}", parameters.empty() ? "" : ", ", parameter.name, parameter.type.name());
    return fmt::format("{}({})", macro.name.text, parameters);
}

std::string_view kindName(FunctionKind kind) {
    switch (kind) {
    case FunctionKind::Scalar: return "scalar (UDF)";
    case FunctionKind::Aggregate: return "aggregate (UDAF)";
    case FunctionKind::Table: return "table-generating (UDTF)";
    case FunctionKind::Window: break;
    }
    return "window";
}

} // namespace

void perform(const sql::CreateMacro& create, StatementRun& run) {
    const Snapshot snapshot(run.session.warehouse);
    auto macro = bindMacro(create, run.session.bindContext(snapshot));
    run.session.macros[create.name.text] = std::move(macro);
}

void perform(const sql::CreateFunction& create, StatementRun& run) {
    if (!create.temporary)
        throw semanticError("Only temporary functions are supported. Write CREATE TEMPORARY FUNCTION.",
                            create.name.span);
    if (create.files.size() > 1)
        throw semanticError("A function comes from one library.", create.files[1].span);
    std::optional<std::string> library;
    if (!create.files.empty()) {
        library = localPath(create.files.front());
        run.askLeave("load the library " + *library, create.files.front().span);
    }
    run.session.userFunctions.add(create.name.text, create.symbol.value, library);
    run.session.macros.erase(create.name.text);
}

void perform(const sql::DropFunction& drop, StatementRun& run) {
    // Hive passes over a missing one, with or without IF EXISTS.
    if (drop.macro)
        run.session.macros.erase(drop.name.text);
    else
        run.session.userFunctions.drop(drop.name.text);
}

void perform(const sql::ShowFunctions& show, StatementRun& run) {
    run.showLines("tab_name", namesMatching(functionNames(run.session), show.pattern));
}

void perform(const sql::DescribeFunction& describe, StatementRun& run) {
    const std::string& name = describe.name.text;
    std::optional<FunctionHelp> help = findFunction(name, run.session.functionContext());
    if (const auto macro = run.session.macros.find(name); macro != run.session.macros.end())
        help = {name, FunctionKind::Scalar, signatureOf(macro->second->definition), "A temporary macro."};

    std::vector<std::string> lines{help ? fmt::format("{} - {}", help->signature, help->summary)
                                        : fmt::format("Function '{}' does not exist.", name)};
    if (help && describe.extended)
        lines.push_back(fmt::format("Function kind: {}", kindName(help->kind)));
    if (const std::string near = help ? "" : didYouMean(name, functionNames(run.session)); !near.empty())
        run.listener.warn(fmt::format("There is no function '{}'.{}", name, near));
    run.showLines("tab_name", lines);
}

} // namespace skep
