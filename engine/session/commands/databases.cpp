#include "catalog/tables.h"
#include "planner/bind/table_definition.h"
#include "session/commands/listing.h"

#include <fmt/core.h>

namespace skep::commands {

Result run(const sql::CreateDatabase& create, const Context& context) {
    checkName("a database", create.name.text, create.name.span);
    Change change(context.warehouse);
    if (change.metastore().findDatabase(create.name.text)) {
        if (create.ifNotExists)
            return {};
        throw semanticError(fmt::format("Database {} already exists.", create.name.text), create.name.span);
    }
    createDatabase(change, {.name = create.name.text,
                            .location = create.location ? localPath(*create.location) : "",
                            .comment = create.comment.value_or(""),
                            .owner = userName(),
                            .properties = {create.properties.rbegin(), create.properties.rend()}});
    change.commit();
    return {};
}

Result run(const sql::AlterDatabase& alter, const Context& context) {
    Change change(context.warehouse);
    Database database = requireDatabase(change, alter.name.text, alter.name.span);
    for (const auto& [key, value] : alter.properties)
        database.properties[key] = value;
    if (alter.location)
        database.location = localPath(*alter.location);
    if (!alter.owner.empty())
        database.owner = alter.owner.written;
    change.metastore().putDatabase(database);
    change.commit();
    return {};
}

Result run(const sql::DropDatabase& drop, const Context& context) {
    const std::string& name = drop.name.text;
    if (name == "default")
        throw semanticError("The default database cannot be dropped.", drop.name.span);
    Change change(context.warehouse);
    if (drop.ifExists && !change.metastore().findDatabase(name))
        return {};
    const Database database = requireDatabase(change, name, drop.name.span);
    const std::vector<std::string> tables = change.tableNames(name);
    if (!drop.cascade && !tables.empty())
        throw semanticError(
            fmt::format("Database {} is not empty: it holds {}. Add CASCADE to drop its tables too.", name,
                        tables.front()),
            drop.name.span);
    for (const std::string& tableName : tables)
        while (const TablePtr table = change.findTable(name, tableName)) // a temporary one may hide another
            dropTable(change, *table, {"DROP DATABASE", context.settings});
    change.metastore().removeDatabase(name);
    change.removeIfEmpty(database.location, database.location);
    change.commit();
    return {};
}

Result run(const sql::DescribeDatabase& describe, const Context& context) {
    const Database database =
        requireDatabase(Snapshot(context.warehouse), describe.name.text, describe.name.span);
    Texts properties;
    for (const auto& [key, value] : database.properties)
        properties.push_back(fmt::format("{}={}", key, value));
    Listing listing({"db_name", "comment", "location", "owner_name", "owner_type", "parameters"});
    listing.add(
        {database.name, database.comment, locationText(database.location), database.owner,
         database.owner == "public" ? "ROLE" : "USER",
         describe.extended && !properties.empty() ? fmt::format("{{{}}}", joined(properties, ", ")) : ""});
    return listing.result();
}

} // namespace skep::commands
