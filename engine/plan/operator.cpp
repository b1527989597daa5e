#include "plan/operator.h"

namespace skep {

uint64_t TableScan::bytes() const {
    uint64_t total = 0;
    for (const Part& part : parts)
        for (const DataFile& file : part.files)
            total += file.size;
    return total;
}

} // namespace skep
