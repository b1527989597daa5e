#pragma once

#include "exec/flow/temp_rows.h"

// The steps that end a stage. Each passes on the `kept` columns of its input.

namespace skep::exec {

StepPtr makeTempSink(Workers& workers, const Attributes& kept, const Attributes& input, TempRows& temp);

/// `room` is the number of rows that the sink still takes, which all its steps share.
StepPtr makeRowSink(Workers& workers, const Attributes& kept, const Attributes& input, RowSink& sink,
                    std::atomic<uint64_t>& room);

} // namespace skep::exec
