/* A scalar function (UDF).
 *
 *     CREATE TEMPORARY FUNCTION luhn_valid AS 'luhn_valid' USING FILE 'libluhn_valid.so';
 *     SELECT luhn_valid('79927398713');  -- true
 */

#include <skep/function.h>

static const char* evaluate(const skep_value* arguments, skep_output* output) {
    const skep_value number = arguments[0];
    if (number.is_null)
        return NULL;
    size_t sum = 0;
    for (size_t i = 0; i < number.size; ++i) {
        const int digit = number.bytes[number.size - 1 - i] - '0';
        if (digit < 0 || digit > 9)
            return "the number may hold only digits";
        sum += i % 2 == 0 ? digit : 2 * digit % 10 + digit / 5;
    }
    output->emit(output, &(skep_value){.integer = number.size > 0 && sum % 10 == 0});
    return NULL;
}

const skep_function luhn_valid = {
    .version = SKEP_FUNCTION_VERSION,
    .help = "Whether a card number ends in the right check digit.",
    .arguments = {SKEP_STRING},
    .results = {{SKEP_BOOLEAN}},
    .evaluate = evaluate,
};
