#include "widgets/results/result_view.h"

#include "types/ordering.h"
#include "types/text_form.h"
#include "widgets/common/text.h"

#include <QJsonDocument>

namespace skep::ui {
namespace {

bool holds(const ResultView& all, size_t row, const QString& filter) {
    for (size_t column = 0; column < all.columns(); ++column)
        if (fromUtf8(all.text(row, column)).contains(filter, Qt::CaseInsensitive))
            return true;
    return false;
}

void sortRows(std::vector<uint32_t>& rows, const ResultView& all, const Arrangement& by,
              const std::stop_token& stop) {
    std::vector<Item> items(all.rows());
    for (const uint32_t row : rows)
        items[row] = all.item(row, by.sortColumn);
    const DataType& type = all.field(by.sortColumn).type;
    std::ranges::stable_sort(rows, [&](uint32_t a, uint32_t b) {
        if (stop.stop_requested())
            return false;
        const int order = compareItems(items[a], items[b], type);
        return by.descending ? order > 0 : order < 0;
    });
}

void appendSheetText(std::string& out, std::string_view text, char separator, bool couldBeFormula) {
    const bool formula = couldBeFormula && text.find_first_of("=+-@\t\r") == 0;
    const char special[] = {separator, '"', '\n', '\r', '\0'};
    const bool quoted = text.empty() || text.find_first_of(special) != std::string_view::npos;
    out.append(quoted, '"').append(formula, '\'');
    for (const char c : text)
        out.append(c == '"' ? 2 : 1, c);
    out.append(quoted, '"');
}

void appendSheetRow(std::string& out, const ResultView& view, size_t row, size_t first, size_t end,
                    char separator) {
    for (size_t column = first; column < end; ++column) {
        if (view.item(row, column))
            appendSheetText(out, view.text(row, column), separator, !view.field(column).type.isNumeric());
        out += column + 1 < end ? separator : '\n';
    }
}

/// Hive prints numbers, booleans and most nested values as JSON already; NaN and maps with number keys it
/// does not.
bool isJson(const std::string& text, const DataType& type) {
    if (type.isNested())
        return !QJsonDocument::fromJson(QByteArray::fromStdString(text)).isNull();
    return type.kind() == TypeKind::Boolean || (type.isNumeric() && text.back() <= '9');
}

void appendJsonRow(std::string& out, const ResultView& view, size_t row) {
    out += row == 0 ? "\n  {" : ",\n  {";
    for (size_t column = 0; column < view.columns(); ++column) {
        appendJsonString(out.append(column == 0 ? "" : ", "), view.field(column).name);
        out += ": ";
        const std::string text = view.text(row, column);
        if (!view.item(row, column))
            out += "null";
        else if (isJson(text, view.field(column).type))
            out += text;
        else
            appendJsonString(out, fromUtf8(text).toStdString()); // mends bad UTF-8
    }
    out += '}';
}

} // namespace

std::string ResultView::text(size_t row, size_t column) const {
    std::string out;
    appendText(out, item(row, column), field(column).type);
    return out;
}

ResultView arrange(const ResultPtr& result, const Arrangement& arrangement, const std::stop_token& stop) {
    const ResultView all{result};
    std::vector<uint32_t> rows;
    for (uint32_t row = 0; row < all.rows() && !stop.stop_requested(); ++row)
        if (arrangement.filter.isEmpty() || holds(all, row, arrangement.filter))
            rows.push_back(row);
    if (arrangement.sortColumn >= 0)
        sortRows(rows, all, arrangement, stop);
    return {result, std::make_shared<const std::vector<uint32_t>>(std::move(rows))};
}

std::string indented(std::string_view nested) {
    std::string out;
    int depth = 0;
    bool quoted = false;
    const auto breakLine = [&] { out.append(1, '\n').append(2 * std::max(depth, 0), ' '); };
    for (size_t at = 0; at < nested.size(); ++at) {
        const char c = nested[at];
        const std::string_view pair = nested.substr(at, 2);
        if (quoted ? c == '\\' : pair == "[]" || pair == "{}") {
            out += pair;
            ++at;
        } else if (quoted || c == '"') {
            quoted ^= c == '"';
            out += c;
        } else if (c == ']' || c == '}') {
            --depth;
            breakLine();
            out += c;
        } else {
            out += c;
            depth += c == '[' || c == '{';
            if (c == '[' || c == '{' || c == ',')
                breakLine();
        }
    }
    return out;
}

void exportRows(QIODevice& out, const ResultView& view, ExportFormat format) {
    const bool json = format == ExportFormat::Json;
    const char separator = format == ExportFormat::Csv ? ',' : '\t';
    std::string text = json ? "[" : "";
    for (size_t column = 0; !json && column < view.columns(); ++column) {
        appendSheetText(text, view.field(column).name, separator, true);
        text += column + 1 < view.columns() ? separator : '\n';
    }
    for (size_t row = 0; row < view.rows(); ++row) {
        if (json)
            appendJsonRow(text, view, row);
        else
            appendSheetRow(text, view, row, 0, view.columns(), separator);
        out.write(text.data(), std::ssize(text));
        text.clear();
    }
    text += json ? "\n]\n" : "";
    out.write(text.data(), std::ssize(text));
}

QString copyText(const ResultView& view, const QRect& cells) {
    if (cells.size() == QSize(1, 1))
        return fromUtf8(view.text(cells.top(), cells.left()));
    std::string text;
    for (int row = cells.top(); row <= cells.bottom(); ++row)
        appendSheetRow(text, view, row, cells.left(), cells.right() + 1, '\t');
    return fromUtf8(text);
}

} // namespace skep::ui
