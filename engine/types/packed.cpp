#include "types/packed.h"

#include "types/error.h"

namespace skep {

void Packer::addItem(Item item) {
    if (ends_.empty())
        bytes_.clear();
    if (item && bytes_.size() + item->size() >= Packed::nullBit)
        throw executionError("An ARRAY, MAP or STRUCT value is larger than the limit of 2 GB.");
    if (item)
        bytes_ += *item;
    ends_.push_back(bytes_.size() | (item ? 0 : Packed::nullBit));
}

std::string_view Packer::finish() {
    if (ends_.empty())
        return "";
    ends_.push_back(ends_.size());
    bytes_.append(reinterpret_cast<const char*>(ends_.data()), ends_.size() * sizeof(uint32_t));
    ends_.clear();
    return bytes_;
}

} // namespace skep
