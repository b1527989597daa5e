/* Write your own HiveQL function in C, or in any language that can export a C struct.
 *
 * Define a `const skep_function` in a shared library, and name that symbol:
 *
 *     CREATE TEMPORARY FUNCTION f AS 'symbol' USING FILE 'libf.so';
 *
 * Skep calls it from several threads at once. Each callback returns NULL, or a message that fails the query
 * and stays valid after the return. */

#ifndef SKEP_FUNCTION_H
#define SKEP_FUNCTION_H

#include <stddef.h>
#include <stdint.h>

#define SKEP_FUNCTION_VERSION 0x736B6501u
#define SKEP_MAX_COLUMNS 32

/* Arguments are converted to the declared types. */
typedef enum skep_type {
    SKEP_END,     /* ends a list of types, as what is left out of an initializer does */
    SKEP_BOOLEAN, /* integer: 0 or 1 */
    SKEP_INT,     /* integer */
    SKEP_BIGINT,  /* integer */
    SKEP_DATE,    /* integer: days since 1970 */
    SKEP_DOUBLE,  /* real */
    SKEP_STRING,  /* bytes and size: UTF-8, with no zero at the end */
    SKEP_BINARY   /* bytes and size */
} skep_type;

/* The bytes of an argument are valid until the callback returns. */
typedef struct skep_value {
    int is_null;
    int64_t integer;
    double real;
    const char* bytes;
    size_t size;
} skep_value;

typedef struct skep_output {
    /* Takes a value for each of the function's results, and copies their bytes. */
    void (*emit)(struct skep_output* self, const skep_value* results);
} skep_output;

typedef struct skep_column {
    skep_type type;
    const char* name; /* needed by table functions only */
} skep_column;

typedef struct skep_function {
    uint32_t version; /* SKEP_FUNCTION_VERSION */
    const char* help; /* a line for DESCRIBE FUNCTION */
    skep_type arguments[SKEP_MAX_COLUMNS];
    skep_column results[SKEP_MAX_COLUMNS]; /* just one, except for a table function */

    /* A scalar function (UDF) sets `evaluate`, which emits once, or not at all for NULL. */
    const char* (*evaluate)(const skep_value* arguments, skep_output* output);
    int is_random; /* nonzero if the same arguments may give different results */

    /* A table function (UDTF) sets `generate`, which emits any number of rows. */
    const char* (*generate)(const skep_value* arguments, skep_output* output);

    /* An aggregate (UDAF) sets the rest. A group's state starts as zero bytes, and is copied between threads
     * and jobs, so it may hold no pointers. `finish` emits once, or not at all for NULL. */
    size_t state_size;
    const char* (*add)(void* state, const skep_value* arguments);
    const char* (*merge)(void* state, const void* other);
    const char* (*finish)(const void* state, skep_output* output);
} skep_function;

#endif
