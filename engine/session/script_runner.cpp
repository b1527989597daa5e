#include "session/script_runner.h"

#include "planner/bind/table_definition.h"
#include "session/commands/commands.h"
#include "session/script_file.h"
#include "session/statements.h"
#include "session/stored_functions.h"
#include "sql/limits.h"
#include "sql/parser.h"
#include "sql/script.h"
#include "types/overloaded.h"

#include <fmt/core.h>

#include <chrono>

namespace skep {
namespace {

constexpr int maxSourceDepth = 32;

void perform(const sql::Command& command, StatementRun& run) {
    Session& session = run.session;
    const auto checkView = [&session](const sql::CreateView& create, const CatalogView& catalog) {
        return bindView(create, session.bindContext(catalog));
    };
    const CommandContext context{session.warehouse, session.settings, session.database, run.stop, checkView};
    const CommandResult result = runCommand(command, context);
    run.warn(result.warnings);
    if (!result.columns.empty())
        run.show(result.columns, result.rows);

    const auto* drop = std::get_if<sql::DropDatabase>(&command);
    if (drop && drop->name.text == session.database)
        session.database = "default";
}

template <class... Kinds>
bool isAnyOf(const sql::Statement& statement) {
    return (std::holds_alternative<Kinds>(statement.node) || ...);
}

bool mattersToPlans(const sql::Statement& statement) {
    if (const auto* explain = std::get_if<sql::Explain>(&statement.node))
        return hasPlan(*explain->statement);
    return hasPlan(statement) ||
           isAnyOf<sql::Set, sql::Reset, sql::Use, sql::Resources, sql::CreateMacro>(statement);
}

void dispatch(const sql::Statement& statement, StatementRun& run) {
    std::optional<StoredFunctions> stored;
    if (!isAnyOf<sql::Set, sql::Reset, sql::Resources, sql::CreateFunction>(statement))
        stored.emplace(run);
    const auto planned = [&] { runPlanned(statement, run); };
    std::visit(
        Overloaded{
            [&](const sql::QueryPtr&) { planned(); },
            [&](const sql::Insert&) { planned(); },
            [&](const sql::Command& command) { hasPlan(statement) ? planned() : perform(command, run); },
            [&](const sql::Use& use) { run.session.use(use.database); },
            [](const sql::Source&) {}, // its statements ran in its place
            [&](const auto& other) { perform(other, run); },
        },
        statement.node);
}

/// From a place in the statement as it ran to the place in the script. No place is the whole statement.
Span inScript(Span span, const SubstitutedText& text, Span statement) {
    if (span.empty() || span.end > text.text().size())
        return statement;
    const Span written = text.origin(span);
    return {statement.begin + written.begin, statement.begin + written.end};
}

/// The exception in flight, as the user will see it.
Error currentError() try { throw; } catch (const Error& error) {
    return error;
} catch (const std::bad_alloc&) {
    return executionError("There is not enough memory for this statement.");
} catch (const std::exception& error) {
    return executionError(error.what());
}

} // namespace

std::optional<Failure> ScriptRunner::run(std::string_view script) const {
    if (script.size() > sql::maxScriptSize)
        return Failure{
            executionError(fmt::format("A script may be {} MB long at most.", sql::maxScriptSize >> 20))};
    for (const Span place : sql::splitScript(script)) {
        const std::string_view written = script.substr(place.begin, place.end - place.begin);
        if (sql::isFarewell(written))
            break;
        SubstitutedText text;
        try {
            text = session.variables.substitute(written);
            runStatement(text, place);
        } catch (...) {
            Error error = currentError();
            error.span = inScript(error.span, text, place);
            const sql::Position position = sql::positionOf(script, error.span.begin);
            return Failure{error, position.line, position.column};
        }
    }
    return std::nullopt;
}

void ScriptRunner::runStatement(const SubstitutedText& text, Span place) const {
    const auto start = std::chrono::steady_clock::now();
    StatementRun run{session, listener, stop, planOnly, {.sql = text.text(), .span = shown(place)}};
    run.throwIfStopped();
    const sql::Statement statement = sql::parseStatement(text.text());
    if (const auto* file = std::get_if<sql::Source>(&statement.node)) {
        source(localPath({file->path}), place);
        return;
    }
    if (planOnly && !mattersToPlans(statement))
        return;

    listener.started(text.text(), run.report.span);
    dispatch(statement, run);
    for (Outline::Stage& stage : run.report.plan.stages)
        for (Outline::Operator& op : stage.operators)
            if (!op.span.empty())
                op.span = shown(inScript(op.span, text, place));
    run.report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    listener.finished(run.report);
}

void ScriptRunner::source(const std::string& path, Span place) const {
    if (sourceDepth == maxSourceDepth)
        throw semanticError(
            fmt::format("SOURCE is nested more than {} deep. Does {} read itself?", maxSourceDepth, path));
    const ScriptRunner inner{session, listener, stop, planOnly, sourceDepth + 1, shown(place)};
    const std::optional<Failure> failure = inner.run(readScript(path));
    if (!failure)
        return;

    // Only the innermost file is named.
    constexpr std::string_view opening = "In the script ";
    const std::string_view cause = failure->error.what();
    throw Error(failure->error.kind, cause.starts_with(opening)
                                         ? std::string(cause)
                                         : fmt::format("{}{}, line {}:{}: {}", opening, path, failure->line,
                                                       failure->column, cause));
}

} // namespace skep
