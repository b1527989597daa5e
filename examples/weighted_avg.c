/* An aggregate (UDAF).
 *
 *     CREATE TEMPORARY FUNCTION weighted_avg AS 'weighted_avg' USING FILE 'libweighted_avg.so';
 *     SELECT status, weighted_avg(amount, quantity) FROM orders GROUP BY status;
 */

#include <skep/function.h>

typedef struct {
    double sum;
    double weight;
} totals;

static const char* merge(void* state, const void* other) {
    totals* these = state;
    const totals* those = other;
    these->sum += those->sum;
    these->weight += those->weight;
    return NULL;
}

static const char* add(void* state, const skep_value* arguments) {
    if (arguments[0].is_null || arguments[1].is_null)
        return NULL;
    return merge(state, &(totals){arguments[0].real * arguments[1].real, arguments[1].real});
}

static const char* finish(const void* state, skep_output* output) {
    const totals* these = state;
    if (these->weight != 0)
        output->emit(output, &(skep_value){.real = these->sum / these->weight});
    return NULL;
}

const skep_function weighted_avg = {
    .version = SKEP_FUNCTION_VERSION,
    .help = "The mean of the first argument, weighted by the second.",
    .arguments = {SKEP_DOUBLE, SKEP_DOUBLE},
    .results = {{SKEP_DOUBLE}},
    .state_size = sizeof(totals),
    .add = add,
    .merge = merge,
    .finish = finish,
};
