#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace skep {

/// A connection to an SQLite file. A failure is an Error that names the file.
class Sqlite {
public:
    struct Blob {
        std::string_view bytes;
    };

    using Arguments = std::initializer_list<std::variant<int64_t, std::string_view, Blob>>;

    /// The result of a query. Texts are valid until the next row.
    class Rows {
    public:
        Rows(const Sqlite& owner, sqlite3_stmt* statement);

        bool next();
        int64_t integer(int column) const;
        std::string_view text(int column) const;

    private:
        const Sqlite& owner_;
        std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
    };

    explicit Sqlite(const std::string& path);

    /// `sql` is a literal: its compiled form is kept, and serves one result at a time.
    Rows query(std::string_view sql, Arguments arguments = {});
    void run(std::string_view sql, Arguments arguments = {}) { query(sql, arguments).next(); }

    /// The first column of the first row, or zero.
    int64_t integer(std::string_view sql, Arguments arguments = {});

    void runScript(const char* sql);
    void rollBack() noexcept;
    int64_t lastId() const;

private:
    void check(int code) const;

    std::string path_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string_view, std::shared_ptr<sqlite3_stmt>> compiled_;
};

} // namespace skep
