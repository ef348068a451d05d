/* Compares one output tensor with the reference's, under a precision rule. */
#ifndef WORKER_GRADED_COMPARISON_H
#define WORKER_GRADED_COMPARISON_H

#include "common/problem/precision.h"

enum {
    COMPARISON_KEPT = 5,
    COMPARISON_SPANS = 256,
};

struct comparison_request {
    const struct precision_rule *rule;
    double divisor_offset;
    const struct dtype_traits *type;
    size_t elements;
    /* Of the tensor's own type if that is an integer or bool, else doubles. */
    const void *expected;
    const void *actual;
    const float *tolerances; /* One for each element, if the rule needs them. */
};

struct mismatch {
    size_t index;
    const char *part; /* "real" or "imaginary" in a complex tensor, else NULL. */
    double expected;
    double actual;
    double severity;
    bool unwritten;
};

/* The wrong values among neighbouring elements. */
struct error_span {
    size_t mismatched;
    size_t unwritten;
    double largest_error; /* Absolute, among those that were written. A NaN counts as infinity. */
};

/* The two parts of a complex element count as two values. */
struct comparison {
    size_t values;
    size_t mismatched;
    size_t unwritten;
    size_t first_unwritten_index;
    double limit_used; /* See precision_limit_used. A value that must be exact uses none or all. */
    size_t kept;       /* The length of each list. */
    struct mismatch first[COMPARISON_KEPT];
    struct mismatch worst[COMPARISON_KEPT];
    size_t span_length; /* In elements. */
    struct error_span spans[COMPARISON_SPANS];
};

size_t comparison_expected_bytes(const struct dtype_traits *type, size_t elements);
/* Always fills in the comparison. Fails, saying why, if the output is wrong. */
int comparison_run(const struct comparison_request *request, struct comparison *comparison,
                   struct message *error);

#endif
