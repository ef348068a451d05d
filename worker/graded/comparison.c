#include "worker/graded/comparison.h"

#include <math.h>
#include <string.h>

#include "worker/programs/harness/poison.h"

static size_t parts_of(const struct dtype_traits *type)
{
    return type->dtype == DTYPE_COMPLEX64 ? 2 : 1;
}

size_t comparison_expected_bytes(const struct dtype_traits *type, size_t elements)
{
    return elements * (type->is_float ? parts_of(type) * sizeof(double) : type->size);
}

static void add_to_span(struct error_span *span, const struct mismatch *mismatch)
{
    double error = fabs(mismatch->actual - mismatch->expected);
    span->mismatched++;
    if (mismatch->unwritten)
        span->unwritten++;
    else
        span->largest_error = fmax(span->largest_error, isnan(error) ? INFINITY : error);
}

static void record(struct comparison *comparison, const struct mismatch *mismatch)
{
    add_to_span(&comparison->spans[mismatch->index / comparison->span_length], mismatch);
    comparison->mismatched++;
    if (mismatch->unwritten && comparison->unwritten++ == 0)
        comparison->first_unwritten_index = mismatch->index;
    if (comparison->kept < COMPARISON_KEPT)
        comparison->first[comparison->kept++] = *mismatch;
    else if (mismatch->severity <= comparison->worst[COMPARISON_KEPT - 1].severity)
        return;
    size_t place = comparison->kept - 1;
    for (; place > 0 && comparison->worst[place - 1].severity < mismatch->severity; place--)
        comparison->worst[place] = comparison->worst[place - 1];
    comparison->worst[place] = *mismatch;
}

/* Integers are compared as bytes, since a double cannot hold every 64-bit value. */
static void compare_exactly(const struct comparison_request *request, struct comparison *comparison)
{
    const struct dtype_traits *type = request->type;
    for (size_t i = 0; i < request->elements; i++) {
        const char *expected = (const char *)request->expected + i * type->size;
        const char *actual = (const char *)request->actual + i * type->size;
        if (memcmp(expected, actual, type->size) == 0)
            continue;
        struct mismatch mismatch = {
            .index = i,
            .expected = dtype_load(type->dtype, expected),
            .actual = dtype_load(type->dtype, actual),
            .unwritten = memcmp(actual, poison_element(type->dtype), type->size) == 0,
        };
        mismatch.severity = fabs(mismatch.actual - mismatch.expected);
        record(comparison, &mismatch);
    }
}

static void compare_by_rule(const struct comparison_request *request, struct precision_tally *tally,
                            struct comparison *comparison)
{
    static const char *const PART_NAMES[] = {"real", "imaginary"};
    enum dtype dtype = request->type->dtype;
    size_t parts = parts_of(request->type);
    size_t size = request->type->size / parts;
    for (size_t i = 0; i < comparison->values; i++) {
        const char *bytes = (const char *)request->actual + i * size;
        double expected = ((const double *)request->expected)[i];
        double actual = dtype_load(dtype, bytes);
        bool unwritten = isnan(actual) && memcmp(bytes, poison_element(dtype), size) == 0;
        double tolerance = request->tolerances ? request->tolerances[i / parts] : 0;
        const struct precision_value value = {expected, actual, tolerance};
        double severity = unwritten ? INFINITY : precision_add(tally, value);
        if (severity > 0)
            record(comparison, &(struct mismatch){
                                   .index = i / parts,
                                   .part = parts > 1 ? PART_NAMES[i % parts] : NULL,
                                   .expected = expected,
                                   .actual = actual,
                                   .severity = severity,
                                   .unwritten = unwritten,
                               });
    }
}

int comparison_run(const struct comparison_request *request, struct comparison *comparison,
                   struct message *error)
{
    *comparison = (struct comparison){
        .values = request->elements * parts_of(request->type),
        .span_length = (request->elements + COMPARISON_SPANS - 1) / COMPARISON_SPANS,
    };
    struct precision_tally tally = {
        .rule = request->rule,
        .dtype = request->type->dtype,
        .divisor_offset = request->divisor_offset,
    };
    if (request->type->is_float)
        compare_by_rule(request, &tally, comparison);
    else
        compare_exactly(request, comparison);

    bool is_measured = request->type->is_float && comparison->unwritten == 0;
    if (is_measured)
        comparison->limit_used = precision_limit_used(&tally);
    else if (comparison->mismatched > 0)
        comparison->limit_used = SHARES_LARGEST;

    if (comparison->unwritten > 0)
        return FAIL(error, "%zu of %zu values were never written, the first at index %zu.",
                    "%2$zu 个值中有 %1$zu 个从未被写入，第一个位于下标 %3$zu。",
                    comparison->unwritten, comparison->values, comparison->first_unwritten_index);
    if (request->type->is_float)
        return precision_judge(&tally, error);
    if (comparison->mismatched > 0)
        return FAIL(error, "%zu of %zu values differ, and integers must be exact.",
                    "%2$zu 个值中有 %1$zu 个不相等，整数必须完全一致。", comparison->mismatched,
                    comparison->values);
    return 0;
}
