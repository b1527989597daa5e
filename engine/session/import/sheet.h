#pragma once

#include "session/import/import.h"

namespace skep {

/// A row of a file, for messages. Finding its line reads the file again.
struct RowPlace {
    const class Sheet* sheet = nullptr;
    uint64_t offset = 0;

    /// `line 7 of /data/a.csv`
    std::string text() const;
};

/// The table in a file of delimited text, which may have a title above it and a total below.
class Sheet {
public:
    using Cells = std::span<const std::string_view>;

    /// Finds the separator and the header from the first rows.
    Sheet(DataFile file, const ImportOptions& options);

    char separator() const { return separator_; }

    /// Each column's name as a table can have it; `column_3` where the header has none.
    const std::vector<std::string>& names() const { return names_; }
    bool isNamed(size_t column) const { return named_[column]; }

    /// Gives each row of data, with a cell for each name, for as long as `visit` returns true.
    void forEachRow(const std::function<bool(Cells, RowPlace)>& visit);

    /// What was skipped or assumed, once all rows have been read.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    friend RowPlace;
    struct Row;

    /// Gives the rows that are not blank, without the empty cells that end them.
    void forEachFilledRow(char separator,
                          const std::function<bool(std::vector<std::string_view>&, size_t width,
                                                   uint64_t offset)>& visit) const;
    std::vector<Row> firstRows(char separator) const;
    char findSeparator() const;
    void findHeader(const std::vector<Row>& rows, std::optional<uint64_t> chosen);
    StorageFormat formatWith(char separator) const;

    DataFile file_;
    std::string encoding_;
    bool keepsTotal_;
    char separator_;
    size_t rowsBeforeData_ = 0;
    std::vector<std::string> names_;
    std::vector<bool> named_;
    std::vector<std::string> notes_;
};

/// In lower case, with an underscore for each run of spaces and punctuation. Empty if nothing is left.
std::string columnNameOf(std::string_view title);

} // namespace skep
