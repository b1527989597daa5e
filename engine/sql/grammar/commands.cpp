#include "sql/grammar/grammar.h"

namespace skep::sql::grammar {
namespace {

using Kind = Token::Kind;

Name databaseAfterIn(Tokens& in) {
    return in.acceptAny({"IN", "FROM"}) ? in.name("a database's name") : Name();
}

/// `table [IN database]`
TableName tableInDatabase(Tokens& in) {
    TableName table = tableName(in);
    if (table.parts.size() == 1)
        if (Name database = databaseAfterIn(in); !database.empty())
            table.parts.insert(table.parts.begin(), std::move(database));
    return table;
}

Command drop(Tokens& in) {
    if (in.acceptAny({"DATABASE", "SCHEMA"})) {
        DropDatabase database{.ifExists = ifExists(in)};
        database.name = in.name("a database's name");
        database.cascade = !in.accept("RESTRICT") && in.accept("CASCADE");
        return database;
    }
    if (in.accept("INDEX")) {
        DropIndex index{.ifExists = ifExists(in)};
        index.name = in.name("an index's name");
        in.expect("ON");
        index.table = tableName(in);
        return index;
    }
    DropTable table{.view = in.accept("VIEW")};
    if (!table.view && !in.accept("TABLE"))
        in.fail("TABLE, VIEW, DATABASE, INDEX, FUNCTION or TEMPORARY MACRO");
    table.ifExists = ifExists(in);
    table.name = tableName(in);
    table.purge = in.accept("PURGE");
    return table;
}

int64_t trashEntry(Tokens& in) {
    const Span span = in.peek().span;
    const int64_t entry = in.integer("a number from SHOW TRASH");
    if (entry == 0)
        throw semanticError("The entries of the trash count from 1.", span);
    return entry;
}

RestoreTable restore(Tokens& in) {
    RestoreTable restore;
    if (in.accept("TRASH"))
        restore.entry = trashEntry(in);
    else if (in.accept("TABLE"))
        restore = {tableName(in), partitionSpec(in)};
    else
        in.fail("TABLE or TRASH");
    if (in.accept("AS"))
        restore.as = tableName(in);
    return restore;
}

PurgeTrash purgeTrash(Tokens& in) {
    in.expect("TRASH");
    if (!in.at(Kind::Number))
        return {};
    return {trashEntry(in)};
}

LoadData load(Tokens& in) {
    in.expect("DATA");
    LoadData load{.local = in.accept("LOCAL")};
    in.expect("INPATH");
    load.path = in.string("a path");
    load.overwrite = in.accept("OVERWRITE");
    in.expect("INTO TABLE");
    load.table = tableName(in);
    load.partition = partitionSpec(in);
    return load;
}

RepairTable repair(Tokens& in) {
    RepairTable repair{.repair = in.accept("REPAIR")};
    in.expect("TABLE");
    repair.name = tableName(in);
    if (in.atAny({"ADD", "DROP", "SYNC"})) {
        repair.add = !in.at("DROP");
        repair.drop = !in.at("ADD");
        in.take();
        in.expect("PARTITIONS");
    }
    return repair;
}

AnalyzeTable analyze(Tokens& in) {
    in.expect("TABLE");
    AnalyzeTable analyze{tableName(in), partitionSpec(in)};
    in.expect("COMPUTE STATISTICS");
    analyze.forColumns = in.accept("FOR COLUMNS");
    if (analyze.forColumns && in.atName() && !in.at("NOSCAN"))
        analyze.columns = commaList(in, columnName);
    analyze.noScan = in.accept("NOSCAN");
    return analyze;
}

Show showTables(Tokens& in, Show::Kind kind) {
    Show show{.kind = kind, .database = databaseAfterIn(in), .pattern = namePattern(in)};
    if (kind == Show::Kind::TableExtended)
        show.partition = partitionSpec(in);
    return show;
}

Show showProperties(Tokens& in) {
    Show show{Show::Kind::TableProperties, tableName(in)};
    if (in.accept("(")) {
        show.pattern = in.string("a property's name").value;
        in.expect(")");
    }
    return show;
}

Show show(Tokens& in) {
    using enum Show::Kind;
    if (in.acceptAny({"DATABASES", "SCHEMAS"}))
        return {.kind = Databases, .pattern = namePattern(in)};
    if (in.accept("TABLES"))
        return showTables(in, Tables);
    if (in.accept("VIEWS"))
        return showTables(in, Views);
    if (in.accept("TABLE EXTENDED"))
        return showTables(in, TableExtended);
    if (in.acceptAny({"COLUMNS IN", "COLUMNS FROM"}))
        return {.kind = Columns, .table = tableInDatabase(in), .pattern = namePattern(in)};
    if (in.accept("PARTITIONS"))
        return {.kind = Partitions, .table = tableName(in), .partition = partitionSpec(in)};
    if (in.accept("CREATE TABLE"))
        return {.kind = CreateTable, .table = tableName(in)};
    if (in.acceptAny({"CREATE DATABASE", "CREATE SCHEMA"}))
        return {.kind = CreateDatabase, .database = in.name("a database's name")};
    if (in.accept("TBLPROPERTIES"))
        return showProperties(in);
    if (in.accept("TRASH"))
        return {Trash};
    const bool formatted = in.accept("FORMATTED");
    if (!in.acceptAny({"INDEX ON", "INDEXES ON"}))
        in.fail("DATABASES, TABLES, VIEWS, COLUMNS, PARTITIONS, CREATE TABLE, TBLPROPERTIES, INDEXES, "
                "FUNCTIONS or TRASH");
    return {.kind = Indexes, .table = tableInDatabase(in), .formatted = formatted};
}

Command describe(Tokens& in) {
    const auto modifier = [&in](std::string_view word) { return in.atName(1) && in.accept(word); };
    if (modifier("DATABASE") || modifier("SCHEMA")) {
        const bool extended = modifier("EXTENDED");
        return DescribeDatabase{in.name("a database's name"), extended};
    }
    DescribeTable table;
    if (modifier("EXTENDED"))
        table.detail = DescribeTable::Detail::Extended;
    else if (modifier("FORMATTED"))
        table.detail = DescribeTable::Detail::Formatted;
    table.name = tableName(in);
    table.partition = partitionSpec(in);
    if (in.accept(".") || in.atName()) {
        do
            table.column.push_back(in.anyWord("a column or field"));
        while (in.accept("."));
    }
    if (table.partition.empty())
        table.partition = partitionSpec(in);
    return table;
}

} // namespace

bool ifExists(Tokens& in) {
    if (!in.accept("IF"))
        return false;
    in.expect("EXISTS");
    return true;
}

std::optional<std::string> namePattern(Tokens& in) {
    if (!in.accept("LIKE") && !in.at(Kind::String) && !in.atName())
        return std::nullopt;
    return in.atName() ? in.name("a pattern").written : in.string("a pattern").value;
}

std::optional<Command> command(Tokens& in) {
    if (in.accept("CREATE"))
        return create(in);
    if (in.accept("ALTER"))
        return alterCommand(in);
    if (in.accept("DROP"))
        return drop(in);
    if (in.accept("TRUNCATE")) {
        in.accept("TABLE");
        return TruncateTable{tableName(in), partitionSpec(in), in.accept("PURGE")};
    }
    if (in.accept("RESTORE"))
        return restore(in);
    if (in.accept("PURGE"))
        return purgeTrash(in);
    if (in.accept("LOAD"))
        return load(in);
    if (in.accept("MSCK"))
        return repair(in);
    if (in.accept("ANALYZE"))
        return analyze(in);
    if (in.accept("SHOW"))
        return show(in);
    if (in.acceptAny({"DESCRIBE", "DESC"}))
        return describe(in);
    return std::nullopt;
}

} // namespace skep::sql::grammar
