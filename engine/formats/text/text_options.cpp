#include "formats/text/text_options.h"

#include "formats/layout.h"
#include "types/spelling.h"

namespace skep {

TextOptions::TextOptions(const StorageFormat& format)
    : encoding(propertyOf(format, "serialization.encoding").value_or("")),
      headerLines(countOf(format, "skip.header.line.count")),
      footerLines(countOf(format, "skip.footer.line.count")) {
    if (equalsIgnoringCase(encoding, "UTF-8") || equalsIgnoringCase(encoding, "UTF8"))
        encoding.clear();
}

} // namespace skep
