/* A table function (UDTF).
 *
 *     CREATE TEMPORARY FUNCTION path_prefixes AS 'path_prefixes' USING FILE 'libpath_prefixes.so';
 *     SELECT path_prefixes('home/toys/kites');  -- (1, home), (2, home/toys), (3, home/toys/kites)
 */

#include <skep/function.h>

static const char* generate(const skep_value* arguments, skep_output* output) {
    const skep_value path = arguments[0];
    int64_t depth = 0;
    for (size_t end = 1; !path.is_null && end <= path.size; ++end) {
        if (end == path.size || path.bytes[end] == '/') {
            const skep_value row[] = {{.integer = ++depth}, {.bytes = path.bytes, .size = end}};
            output->emit(output, row);
        }
    }
    return NULL;
}

const skep_function path_prefixes = {
    .version = SKEP_FUNCTION_VERSION,
    .help = "A row for each level of a path.",
    .arguments = {SKEP_STRING},
    .results = {{SKEP_INT, "depth"}, {SKEP_STRING, "prefix"}},
    .generate = generate,
};
