#include "formats/layout.h"
#include "formats/serde/json.h"
#include "types/base64.h"
#include "types/item.h"
#include "types/text_form.h"

#include <cmath>

namespace skep {
namespace {

bool isBareWord(std::string_view value, const DataType& type) {
    if (type.storage() == Storage::Real)
        return std::isfinite(fromBytes<double>(value));
    return type.isNumeric() || type.kind() == TypeKind::Boolean;
}

class JsonEncoder : public RecordEncoder {
public:
    JsonEncoder(const StorageFormat& format, const Schema& schema) {
        for (const Field& column : schema) {
            std::string& opening = openings_.emplace_back(openings_.empty() ? "{" : ",");
            appendJsonString(opening, jsonNameOf(format, column.name));
            opening += ':';
        }
    }

    void append(std::string& out, const Batch& batch, size_t row) override {
        for (size_t i = 0; i < openings_.size(); ++i)
            appendValue(out += openings_[i], batch[i].item(row), batch[i].type());
        out += '}';
    }

private:
    void appendValue(std::string& out, Item value, const DataType& type) {
        if (!value)
            out += "null";
        else if (type.isNested())
            appendNested(out, Packed(*value), type);
        else if (isBareWord(*value, type))
            appendText(out, value, type);
        else
            appendQuoted(out, value, type);
    }

    void appendQuoted(std::string& out, Item value, const DataType& type) {
        text_.clear();
        if (value && type.kind() == TypeKind::Binary)
            appendBase64(text_, *value);
        else
            appendText(text_, value, type);
        appendJsonString(out, text_);
    }

    void appendNested(std::string& out, Packed items, const DataType& type) {
        out += type.kind() == TypeKind::Array ? '[' : '{';
        for (size_t i = 0; i < items.size(); ++i) {
            if (i > 0)
                out += ',';
            if (type.kind() == TypeKind::Struct) {
                appendJsonString(out, type.children()[i].name);
                out += ':';
            } else if (type.kind() != TypeKind::Array) { // a map's key or a union's tag
                appendQuoted(out, items[i], itemType(type, items, i));
                out += ':';
                ++i;
            }
            appendValue(out, items[i], itemType(type, items, i));
        }
        out += type.kind() == TypeKind::Array ? ']' : '}';
    }

    std::vector<std::string> openings_; // what comes before each column's value
    std::string text_;
};

} // namespace

std::string jsonNameOf(const StorageFormat& format, const std::string& column) {
    return propertyOf(format, "mapping." + column).value_or(column);
}

std::unique_ptr<RecordEncoder> makeJsonEncoder(const StorageFormat& format, const Schema& schema) {
    return std::make_unique<JsonEncoder>(format, schema);
}

} // namespace skep
