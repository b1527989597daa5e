#include "formats/serde/line_coder.h"

#include "formats/text/line_source.h"

#include <numeric>

namespace skep {

LineDecoder::LineDecoder(const StorageFormat& format, const Schema& schema) {
    std::vector<int> all(schema.size());
    std::iota(all.begin(), all.end(), 0);
    decoder_ = makeDecoder({format, schema, all});
}

Batch LineDecoder::decode(std::string lines) {
    const auto memory = std::make_shared<const std::string>(std::move(lines));
    records_.clear();
    records_.memory = memory;
    for (std::string_view rest = *memory; !rest.empty();)
        records_.add(takeLine(rest), 0);
    try {
        Misfits unreported;
        return decoder_->decode(records_, unreported);
    } catch (const Damage& damage) {
        throw cannotRead("the script's output", damage.what());
    }
}

} // namespace skep
