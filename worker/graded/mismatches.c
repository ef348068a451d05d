#include "worker/graded/mismatches.h"

static struct mismatch_report *describe(const struct problem_tensor *output,
                                        const struct mismatch *mismatch)
{
    int64_t position[TENSOR_MAX_RANK];
    int64_t rest = (int64_t)mismatch->index;
    for (size_t axis = output->shape.count; axis-- > 0; rest /= output->shape.items[axis])
        position[axis] = rest % output->shape.items[axis];
    g_autoptr(cJSON) inputs = cJSON_CreateObject();
    return mismatch_report_copy(&(struct mismatch_report){
        .output = output->name,
        .index = (int64_t)mismatch->index,
        .position = {position, output->shape.count},
        .inputs = inputs,
        .expected = mismatch->expected,
        .actual = mismatch->actual,
        .part = mismatch->part,
        .unwritten = mismatch->unwritten,
    });
}

struct mismatches *mismatches_describe(const struct problem_tensor *output,
                                       const struct comparison *comparison)
{
    struct mismatches *mismatches = mismatches_new();
    for (size_t i = 0; i < comparison->kept; i++) {
        LIST_ADD(mismatches->first, describe(output, &comparison->first[i]));
        LIST_ADD(mismatches->worst, describe(output, &comparison->worst[i]));
    }
    return mismatches;
}

bool mismatches_can_show(const struct problem_tensor *input, const struct problem_tensor *output)
{
    bool can_show =
        input->shape.count == output->shape.count && tensor_dtype(input)->dtype != DTYPE_COMPLEX64;
    for (size_t axis = 0; can_show && axis < input->shape.count; axis++)
        can_show = input->shape.items[axis] == output->shape.items[axis];
    return can_show;
}

static void show_input(struct mismatch_report_list list, const struct problem_tensor *input,
                       const char *elements)
{
    const struct dtype_traits *type = tensor_dtype(input);
    FOR_EACH (mismatch, list) {
        double value = dtype_load(type->dtype, elements + mismatch->index * type->size);
        json_set(mismatch->inputs, input->name,
                 field_to_json(&(struct field){.kind = FIELD_VALUE}, &value));
    }
}

void mismatches_show_input(struct mismatches *mismatches, const struct problem_tensor *input,
                           const char *elements)
{
    show_input(mismatches->first, input, elements);
    show_input(mismatches->worst, input, elements);
}

struct error_series *mismatches_describe_series(const struct problem_tensor *output,
                                                const struct comparison *comparison)
{
    struct error_series *series = error_series_new();
    text_set(&series->output, output->name);
    series->elements = (int64_t)tensor_elements(output);
    series->step = (int64_t)comparison->span_length;
    for (int64_t i = 0; i * series->step < series->elements; i++) {
        LIST_ADD(series->mismatched, (int64_t)comparison->spans[i].mismatched);
        LIST_ADD(series->unwritten, (int64_t)comparison->spans[i].unwritten);
        LIST_ADD(series->largest_error, comparison->spans[i].largest_error);
    }
    return series;
}
