#pragma once

#include "session/import/cells.h"
#include "session/import/sheet.h"

#include <array>

namespace skep {

/// Learns from all of a column's cells the narrowest type that loses nothing.
class ColumnSurvey {
public:
    void add(std::string_view cell, RowPlace place);

    bool isEmpty() const { return values_ == 0 && missing_.count == 0; }

    /// What its cells prove about the spelling of the files, which may settle another column.
    std::optional<char> provenDecimalMark() const;
    std::optional<DateOrder> provenDateOrder() const;

    /// Sets the column's type and spelling. `assumed` counts where the cells can be read in two ways; with
    /// nothing there, that is an Error. Yet a point marks decimals unless the cells stand between semicolons,
    /// as spreadsheets put them where the decimal mark is a comma.
    void settle(ImportColumn& column, const ImportOptions& assumed, bool semicolons,
                std::vector<std::string>& notes) const;

private:
    /// How many cells of some kind there are, and the first.
    struct Tally {
        uint64_t count = 0;
        std::string first;
        RowPlace place;

        void add(std::string_view cell, RowPlace where);
        std::string text() const;
    };

    /// The cells as numbers with one decimal mark.
    struct Numbers {
        Tally others;
        NumberCell widest;
        bool fitInt = true;
        bool fitBigInt = true;

        DataType type() const;
    };

    /// The cells as dates in one order.
    struct Times {
        Tally others;
        bool hasTime = false;
        bool hasOffset = false;
    };

    bool addNumber(std::string_view cell, RowPlace place);
    bool addTime(std::string_view cell, RowPlace place);
    void settleNumbers(ImportColumn& column, std::optional<char> assumed) const;
    void settleTimes(ImportColumn& column, std::optional<DateOrder> assumed,
                     std::vector<std::string>& notes) const;
    void explainText(const ImportColumn& column, std::vector<std::string>& notes) const;

    uint64_t values_ = 0;
    uint64_t booleans_ = 0;
    uint64_t serialDays_ = 0;
    Tally missing_;
    Tally quantities_;
    Tally texts_; // neither numbers, dates nor booleans
    Tally twoWay_;
    std::array<Numbers, 2> numbers_; // with a point, and with a comma
    std::array<Times, 2> times_;     // by DateOrder
    std::array<std::string, 2> plain_;
};

} // namespace skep
