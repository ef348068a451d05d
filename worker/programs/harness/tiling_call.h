/*
 * The tiler's one call into a toolkit's C++ classes. Their layout differs between toolkits, so this
 * part is compiled against each, and needs nothing but the toolkit and the standard library.
 */
#ifndef WORKER_PROGRAMS_HARNESS_TILING_CALL_H
#define WORKER_PROGRAMS_HARNESS_TILING_CALL_H

#include <stddef.h>
#include <stdint.h>

#include "worker/programs/harness/exit_status.h"

/* Whole numbers and truth values are held as doubles too, as they are in JSON. */
struct tiling_numbers {
    const double *values;
    size_t count;
};

struct tiling_tensor {
    int dtype;
    const int64_t *shape;
    size_t rank;
    const char *values_path; /* NULL unless the tiling function may read this input. */
};

struct tiling_attribute {
    const char *name;
    const char *type;
    const char *text;              /* Of a string. */
    struct tiling_numbers numbers; /* Of any other type. */
};

struct tiling_request {
    const char *operator_name;
    const char *soc;
    const char *library_path;
    const char *record_path;
    const struct tiling_tensor *inputs, *outputs;
    const struct tiling_attribute *attributes;
    int input_count, output_count, attribute_count;
};

/* Calls the library's tiling function, and saves the record. */
enum harness_status tiling_call(const struct tiling_request *request);

#endif
