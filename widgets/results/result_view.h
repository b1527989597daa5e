#pragma once

#include "widgets/session/outcome.h"

#include <QIODevice>
#include <QRect>

namespace skep::ui {

/// Some rows of a result, in the order in which they are shown. Cheap to copy.
struct ResultView {
    ResultPtr result;
    std::shared_ptr<const std::vector<uint32_t>> order; // null for all rows as they came

    size_t rows() const { return order ? order->size() : result ? result->kept() : 0; }
    size_t columns() const { return result ? result->columns().size() : 0; }
    const Field& field(size_t column) const { return result->columns()[column]; }
    Item item(size_t row, size_t column) const { return result->item(order ? (*order)[row] : row, column); }

    /// As Hive prints it.
    std::string text(size_t row, size_t column) const;
};

struct Arrangement {
    QString filter; // rows stay if a cell holds it, in any case
    int sortColumn = -1;
    bool descending = false;
};

/// When stopped it gives up, and the view is of no use.
ResultView arrange(const ResultPtr& result, const Arrangement& arrangement, const std::stop_token& stop);

/// The text of a nested value as a tree, with an item a line.
std::string indented(std::string_view nested);

enum class ExportFormat { Csv, Tsv, Json };

/// CSV and TSV are for spreadsheets: NULL is an empty field and the empty string is `""`, and text that would
/// be taken for a formula gets an apostrophe before it. JSON keeps every value as it is.
void exportRows(QIODevice& out, const ResultView& view, ExportFormat format);

/// A block of cells as TSV with no header; a single cell just as it is.
QString copyText(const ResultView& view, const QRect& cells);

} // namespace skep::ui
