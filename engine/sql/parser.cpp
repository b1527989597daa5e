#include "sql/parser.h"

#include "sql/grammar/grammar.h"
#include "sql/limits.h"
#include "types/spelling.h"

#include <fmt/core.h>

namespace skep::sql {
namespace {

using namespace grammar;

Statement statement(Tokens& in);

void refuseUnsupported(const Tokens& in) {
    for (const std::string_view phrase : {"UPDATE", "MERGE"})
        in.refuse(phrase, fmt::format("{} needs transactional tables, which are not supported. "
                                      "Rewrite the rows with INSERT OVERWRITE.",
                                      phrase));
    for (const std::string_view phrase : {"EXPORT",
                                          "IMPORT",
                                          "GRANT",
                                          "REVOKE",
                                          "LOCK",
                                          "UNLOCK",
                                          "START TRANSACTION",
                                          "COMMIT",
                                          "ROLLBACK",
                                          "ABORT",
                                          "RELOAD",
                                          "REPL",
                                          "CREATE ROLE",
                                          "DROP ROLE",
                                          "CREATE MATERIALIZED VIEW",
                                          "ALTER MATERIALIZED VIEW",
                                          "DROP MATERIALIZED VIEW",
                                          "SHOW LOCKS",
                                          "SHOW GRANT",
                                          "SHOW ROLES",
                                          "SHOW TRANSACTIONS",
                                          "SHOW COMPACTIONS",
                                          "ALTER SYSTEM"})
        in.refuse(phrase, fmt::format("{} is not supported.", phrase));
}

Explain::Kind explainKind(Tokens& in) {
    using enum Explain::Kind;
    for (const std::string_view option : {"AUTHORIZATION", "AST", "CBO", "LOCKS", "LOGICAL", "VECTORIZATION"})
        in.refuse(option, fmt::format("EXPLAIN {} is not supported.", option));
    if (in.acceptAny({"EXTENDED FORMATTED", "FORMATTED EXTENDED", "FORMATTED"}))
        return Formatted;
    if (in.accept("EXTENDED"))
        return Extended;
    if (in.accept("DEPENDENCY"))
        return Dependency;
    if (in.accept("PLAN FOR"))
        return PlanFor;
    return !in.at("ANALYZE TABLE") && in.accept("ANALYZE") ? Analyze : Plain;
}

Explain explain(Tokens& in) {
    const Explain::Kind kind = explainKind(in);
    in.refuse("EXPLAIN", "EXPLAIN cannot explain itself.");
    return {kind, std::make_shared<const Statement>(statement(in))};
}

/// Drill's form of SET and RESET.
Statement alterSession(Tokens& in) {
    if (in.accept("RESET ALL"))
        return {Reset{}};
    const bool reset = in.accept("RESET");
    if (!reset)
        in.expect("SET");
    std::string name = in.anyWord("a setting's name").written;
    while (in.accept("."))
        name += "." + in.anyWord("a setting's name").written;
    if (reset)
        return {Reset{{name}}};
    in.expect("=");
    return {Set{name, constantText(in)}};
}

CreateMacro createMacro(Tokens& in) {
    CreateMacro macro{in.name("a macro's name")};
    if (!in.accept("( )"))
        macro.parameters = parenthesizedList(
            in, [](Tokens& in) { return Field{in.name("a parameter").text, dataType(in)}; });
    macro.body = expression(in);
    return macro;
}

CreateFunction createFunction(Tokens& in, bool temporary) {
    CreateFunction function{functionName(in), temporary};
    in.expect("AS");
    function.symbol = in.string("a symbol or a class");
    if (!in.accept("USING"))
        return function;
    do {
        const bool file = in.accept("FILE");
        if (!file && !in.acceptAny({"JAR", "ARCHIVE"}))
            in.fail("FILE or JAR");
        (file ? function.files : function.jars).push_back(in.string("a path"));
    } while (in.accept(","));
    return function;
}

DropFunction dropFunction(Tokens& in, bool macro, bool temporary) {
    const bool optional = ifExists(in);
    return {functionName(in), macro, temporary, optional};
}

DescribeFunction describeFunction(Tokens& in) {
    const bool extended = !in.at(Token::Kind::End, 1) && in.accept("EXTENDED");
    if (in.at(Token::Kind::String)) {
        const Text name = in.string("a function's name");
        return {{lowerCase(name.value), name.value, name.span}, extended};
    }
    if (!in.at(Token::Kind::Symbol))
        return {functionName(in), extended};
    const Token& symbol = in.take();
    return {{std::string(symbol.text), std::string(symbol.text), symbol.span}, extended};
}

std::optional<Statement> functionStatement(Tokens& in) {
    if (in.accept("CREATE TEMPORARY MACRO"))
        return Statement{createMacro(in)};
    if (const bool temporary = in.accept("CREATE TEMPORARY FUNCTION");
        temporary || in.accept("CREATE FUNCTION"))
        return Statement{createFunction(in, temporary)};
    if (in.accept("DROP TEMPORARY MACRO"))
        return Statement{dropFunction(in, true, true)};
    if (const bool temporary = in.accept("DROP TEMPORARY FUNCTION"); temporary || in.accept("DROP FUNCTION"))
        return Statement{dropFunction(in, false, temporary)};
    if (in.accept("SHOW FUNCTIONS"))
        return Statement{ShowFunctions{namePattern(in)}};
    if (in.acceptAny({"DESCRIBE FUNCTION", "DESC FUNCTION"}))
        return Statement{describeFunction(in)};
    return std::nullopt;
}

Statement anyStatement(Tokens& in) {
    if (in.atAny({"SELECT", "WITH", "INSERT", "FROM", "VALUES", "MAP", "REDUCE", "("}))
        return queryOrInsert(in);
    refuseUnsupported(in);
    if (in.accept("EXPLAIN"))
        return {explain(in)};
    if (in.accept("USE"))
        return {Use{in.name("a database's name")}};
    if (in.accept("SHOW CONF"))
        return {ShowSetting{in.string("a setting's name")}};
    if (in.accept("ALTER SESSION"))
        return alterSession(in);
    if (std::optional<Statement> function = functionStatement(in))
        return std::move(*function);
    if (std::optional<Command> found = command(in))
        return {std::move(*found)};
    in.fail(in.atAny({"SET", "RESET", "SOURCE"}) ? "a query" : "a statement");
}

Statement statement(Tokens& in) {
    const uint32_t begin = in.offset();
    Statement statement = anyStatement(in);
    statement.span = in.since(begin);
    return statement;
}

template <class Rule>
auto parseWhole(std::string_view text, Rule rule) {
    Tokens in(text);
    auto tree = rule(in);
    in.expectEnd();
    return tree;
}

} // namespace

Statement parseStatement(std::string_view text) {
    if (text.size() > maxStatementSize)
        throw syntaxError(fmt::format("A statement may be {} MB long at most.", maxStatementSize >> 20),
                          {0, 1});
    std::optional<Statement> found = directive(text);
    if (!found)
        return parseWhole(text, statement);
    found->span = {0, static_cast<uint32_t>(text.size())};
    return std::move(*found);
}

QueryPtr parseQuery(std::string_view text) { return parseWhole(text, query); }

DataType parseType(std::string_view text) { return parseWhole(text, dataType); }

} // namespace skep::sql
