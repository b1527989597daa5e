#include "formats/serde/json_schema.h"

#include "formats/serde/json.h"
#include "formats/text/record_source.h"
#include "types/number_text.h"
#include "types/spelling.h"
#include "types/utf8.h"

#include <simdjson.h>

#include <unordered_map>

namespace skep {
namespace {

namespace json = simdjson::ondemand;

/// What is known of the values in one place.
class Shape {
public:
    void addObject(json::object object, int depth) {
        for (auto member : object) {
            const auto [place, isNew] =
                places_.try_emplace(lowerCase(member.unescaped_key()), children_.size());
            if (isNew)
                children_.emplace_back().name_ = place->first;
            children_[place->second].add(member.value(), depth + 1);
        }
    }

    Schema fields() const {
        Schema fields;
        for (const Shape& child : children_)
            fields.push_back({child.name_, child.type()});
        return fields;
    }

    bool isTooWide() const { return children_.size() > maxMembers; }

private:
    // Deeper values, and objects whose names are data, are kept as their text.
    static constexpr int maxDepth = 20;
    static constexpr size_t maxMembers = 10'000;

    static TypeKind kindOf(json::value& value) {
        switch (value.type().value()) {
        case json::json_type::array: return TypeKind::Array;
        case json::json_type::object: return TypeKind::Struct;
        case json::json_type::boolean: return TypeKind::Boolean;
        case json::json_type::string: return TypeKind::String;
        case json::json_type::null: return TypeKind::Void;
        case json::json_type::number: break;
        }
        const std::string_view digits = trimmed(value.raw_json_token());
        if (!isWholeJsonNumber(digits))
            return TypeKind::Double;
        return parseInteger(digits) ? TypeKind::BigInt : TypeKind::String; // a long id keeps its digits
    }

    void add(json::value value, int depth) {
        const TypeKind kind = kindOf(value);
        if (kind == TypeKind::Void)
            return;
        if (kind_ == TypeKind::Void || kind_ == kind)
            kind_ = kind;
        else
            kind_ = DataType(kind).isNumeric() && DataType(kind_).isNumeric() ? TypeKind::Double
                                                                              : TypeKind::String;
        if (depth > maxDepth || isTooWide())
            kind_ = TypeKind::String;
        if (kind_ == TypeKind::Struct)
            addObject(value.get_object(), depth);
        if (kind_ != TypeKind::Array)
            return;
        children_.resize(1);
        for (auto element : value.get_array())
            children_[0].add(element.value(), depth + 1);
    }

    DataType type() const {
        if (kind_ == TypeKind::Array)
            return DataType::array(children_[0].type());
        return kind_ == TypeKind::Struct ? DataType::structure(fields()) : kind_;
    }

    std::string name_;
    TypeKind kind_ = TypeKind::Void;
    std::vector<Shape> children_;
    std::unordered_map<std::string, size_t> places_;
};

} // namespace

Schema inferJsonSchema(const StorageFormat& format, const DataFile& file, uint64_t bytes) {
    Shape shape;
    json::parser parser;
    std::string padded;
    const auto addRecord = [&](std::string_view record, uint64_t offset) {
        padded.assign(record).append(simdjson::SIMDJSON_PADDING, ' ');
        try {
            json::document document = parser.iterate(padded.data(), record.size(), padded.size());
            shape.addObject(document.get_object(), 0);
        } catch (const simdjson::simdjson_error&) {
            throw notJsonObject(record, offset);
        }
        if (shape.isTooWide())
            throw Damage("its objects have more names than the limit of 10,000");
    };
    readingFile(file, [&](const InputFile& input) {
        RecordSource(format).read(input, {0, file.size}, [&](const Records& records) {
            for (size_t row = 0; row < records.texts.size(); ++row)
                addRecord(records.texts[row], records.offsets[row]);
            return records.offsets.back() < bytes;
        });
    });
    return shape.fields();
}

} // namespace skep
