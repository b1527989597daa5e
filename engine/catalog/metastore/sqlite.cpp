#include "catalog/metastore/sqlite.h"

#include "types/error.h"
#include "types/overloaded.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace skep {

Sqlite::Rows::Rows(const Sqlite& owner, sqlite3_stmt* statement)
    : owner_(owner), statement_(statement, sqlite3_reset) {}

bool Sqlite::Rows::next() {
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        owner_.check(code);
    return code == SQLITE_ROW;
}

int64_t Sqlite::Rows::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Sqlite::Rows::text(int column) const {
    const void* bytes = sqlite3_column_blob(statement_.get(), column);
    return {static_cast<const char*>(bytes),
            static_cast<size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Sqlite::Sqlite(const std::string& path) : path_(path), connection_(nullptr, sqlite3_close) {
    constexpr int patienceMilliseconds = 5000; // with other programs: sessions take turns by their own lock
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(
        path.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    check(code);
    sqlite3_busy_timeout(connection, patienceMilliseconds);
}

Sqlite::Rows Sqlite::query(std::string_view sql, Arguments arguments) {
    std::shared_ptr<sqlite3_stmt>& compiled = compiled_[sql];
    if (!compiled) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), sql.data(), sql.size(), &statement, nullptr));
        compiled.reset(statement, sqlite3_finalize);
    }
    sqlite3_stmt* statement = compiled.get();
    int place = 0;
    const Overloaded bind{
        [&](int64_t number) { return sqlite3_bind_int64(statement, place, number); },
        [&](std::string_view text) {
            const char* bytes = text.empty() ? "" : text.data(); // a null pointer would bind NULL
            return sqlite3_bind_text(statement, place, bytes, text.size(), SQLITE_TRANSIENT);
        },
        [&](Blob blob) {
            return sqlite3_bind_blob(statement, place, blob.bytes.data(), blob.bytes.size(),
                                     SQLITE_TRANSIENT);
        }};
    for (const auto& argument : arguments) {
        ++place;
        check(std::visit(bind, argument));
    }
    return {*this, statement};
}

int64_t Sqlite::integer(std::string_view sql, Arguments arguments) {
    Rows rows = query(sql, arguments);
    return rows.next() ? rows.integer(0) : 0;
}

void Sqlite::runScript(const char* sql) {
    check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

void Sqlite::rollBack() noexcept { sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

int64_t Sqlite::lastId() const { return sqlite3_last_insert_rowid(connection_.get()); }

void Sqlite::check(int code) const {
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        throw executionError(
            fmt::format("The metastore {} is damaged. The tables' files are untouched: put back "
                        "a copy of it, or create the tables again in a new warehouse.",
                        path_));
    if (code != SQLITE_OK)
        throw executionError(
            fmt::format("Cannot use the metastore {}: {}.", path_, sqlite3_errmsg(connection_.get())));
}

} // namespace skep
