#pragma once

#include "formats/serde/delimited_syntax.h"
#include "formats/serde/text_column.h"

namespace skep {

/// Converts the fields of LazySimpleSerDe, with their escapes and nested values, a column at a time.
class FieldParser {
public:
    explicit FieldParser(const StorageFormat& format) : syntax_(format), primitives_(format) {}

    const DelimitedSyntax& syntax() const { return syntax_; }

    /// Rows that are NULL already are skipped. Strings may stay views of the fields.
    MisfitRows parse(std::span<const std::string_view> fields, Column& column) const;

private:
    DelimitedSyntax syntax_;
    PrimitiveParser primitives_;
};

} // namespace skep
