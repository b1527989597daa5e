#pragma once

#include "sql/command.h"

namespace skep::sql {

/// `SET`, `SET -v`, `SET name` or `SET name=value`; also ALTER SESSION SET.
struct Set {
    std::string name; // with its namespace, if it has one: `hivevar:day`
    std::optional<std::string> value;
    bool verbose = false;
};

/// `RESET [names]`; also ALTER SESSION RESET.
struct Reset {
    std::vector<std::string> names; // none for all
};

/// `SHOW CONF 'name'`
struct ShowSetting {
    Text name;
};

struct Use {
    Name database;
};

struct Source {
    std::string path;
};

/// ADD, LIST or DELETE of FILES, JARS or ARCHIVES.
struct Resources {
    enum class Action { Add, List, Delete };
    enum class Kind { File, Jar, Archive };

    Action action = Action::Add;
    Kind kind = Kind::File;
    std::vector<std::string> paths;
};

struct CreateMacro {
    Name name;
    Schema parameters;
    ExpressionPtr body;
};

struct CreateFunction {
    Name name; // `database.function` keeps its dot
    bool temporary = false;
    Text symbol; // or a Java class
    std::vector<Text> files;
    std::vector<Text> jars; // and archives
};

/// DROP FUNCTION or DROP TEMPORARY MACRO.
struct DropFunction {
    Name name;
    bool macro = false;
    bool temporary = false;
    bool ifExists = false;
};

struct ShowFunctions {
    std::optional<std::string> pattern;
};

struct DescribeFunction {
    Name name;
    bool extended = false;
};

struct Statement;

struct Explain {
    enum class Kind { Plain, Extended, Formatted, Dependency, Analyze, PlanFor };

    Kind kind = Kind::Plain;
    std::shared_ptr<const Statement> statement;
};

struct Statement {
    std::variant<QueryPtr, Insert, Command, Explain, Set, Reset, ShowSetting, Use, Source, Resources,
                 CreateMacro, CreateFunction, DropFunction, ShowFunctions, DescribeFunction>
        node;
    Span span;
};

} // namespace skep::sql
