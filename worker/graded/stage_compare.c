/* The compare stage: judges each case's tensors, outside any sandbox. */
#include <math.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/problem_case.h"
#include "worker/graded/comparison.h"
#include "worker/graded/grading.h"
#include "worker/graded/guesses.h"
#include "worker/graded/kernel_time.h"
#include "worker/graded/timed_launches.h"

/* The scratch folders of one launch's tensors. */
struct launch {
    char *inputs;
    char *expected;
    char *actual;
};

static void launch_clear(struct launch *launch)
{
    g_free(launch->inputs);
    g_free(launch->expected);
    g_free(launch->actual);
}

/* Opens FOLDER/KIND_I.bin, which must have exactly this size. */
static int open_tensor(struct grading *grading, const char *folder, const char *kind, int index,
                       size_t size, struct message *error)
{
    g_autofree char *path = g_strdup_printf("%s/%s_%d.bin", folder, kind, index);
    cleanup_fd int fd = scratch_open_file(grading->job->scratch, path, error);
    if (fd < 0)
        return -1;
    if (lseek(fd, 0, SEEK_END) != (off_t)size)
        return FAIL_INTERNAL(error, "The tensor %s does not have %zu bytes.", path, size);
    return fd_steal(&fd);
}

static GMappedFile *map_file(int fd, struct message *error)
{
    g_autoptr(GError) cause = NULL;
    GMappedFile *file = g_mapped_file_new_from_fd(fd, false, &cause);
    if (!file)
        message_set_english(error, "Cannot map a tensor: %s", cause->message);
    return file;
}

static GMappedFile *map_tensor(struct grading *grading, const char *folder, const char *kind,
                               int index, size_t size, struct message *error)
{
    cleanup_fd int fd = open_tensor(grading, folder, kind, index, size, error);
    return fd < 0 ? NULL : map_file(fd, error);
}

static cJSON *describe_value(double value)
{
    if (isfinite(value))
        return cJSON_CreateNumber(value);
    if (isnan(value))
        return cJSON_CreateString("nan");
    return cJSON_CreateString(value > 0 ? "inf" : "-inf");
}

static cJSON *describe_position(const cJSON *shape, size_t index)
{
    int position[PROBLEM_MAX_RANK];
    int rank = cJSON_GetArraySize(shape);
    for (int axis = rank - 1; axis >= 0; axis--) {
        size_t length = (size_t)cJSON_GetArrayItem(shape, axis)->valuedouble;
        position[axis] = (int)(index % length);
        index /= length;
    }
    return cJSON_CreateIntArray(position, rank);
}

static void describe_mismatches(cJSON *list, const cJSON *output, const struct mismatch *mismatches,
                                size_t count)
{
    for (const struct mismatch *mismatch = mismatches; mismatch < mismatches + count; mismatch++) {
        cJSON *item = cJSON_CreateObject();
        json_set_text(item, "output", json_string(output, "name", ""));
        cJSON_AddNumberToObject(item, "index", (double)mismatch->index);
        json_set(item, "position",
                 describe_position(json_member(output, "shape"), mismatch->index));
        cJSON_AddObjectToObject(item, "inputs");
        json_set(item, "expected", describe_value(mismatch->expected));
        json_set(item, "actual", describe_value(mismatch->actual));
        if (mismatch->part)
            json_set_text(item, "part", mismatch->part);
        if (mismatch->unwritten)
            cJSON_AddTrueToObject(item, "unwritten");
        cJSON_AddItemToArray(list, item);
    }
}

static void add_input_values(cJSON *lists, const cJSON *input, GMappedFile *file)
{
    const struct dtype_traits *type = problem_tensor_dtype(input);
    cJSON *list;
    cJSON *mismatch;
    cJSON_ArrayForEach (list, lists) {
        cJSON_ArrayForEach (mismatch, list) {
            size_t offset = (size_t)json_integer(mismatch, "index", 0) * type->size;
            double value = dtype_load(type->dtype, g_mapped_file_get_contents(file) + offset);
            json_set(json_member(mismatch, "inputs"), json_string(input, "name", ""),
                     describe_value(value));
        }
    }
}

/* A mismatch shows the inputs that have a real number at its position. */
static int add_mismatches(struct grading *grading, struct graded_case *test_case,
                          const char *input_folder, const cJSON *output,
                          const struct comparison *comparison, struct message *error)
{
    cJSON *lists = cJSON_AddObjectToObject(test_case->result, "mismatches");
    describe_mismatches(cJSON_AddArrayToObject(lists, "first"), output, comparison->first,
                        comparison->kept);
    describe_mismatches(cJSON_AddArrayToObject(lists, "worst"), output, comparison->worst,
                        comparison->kept);
    const cJSON *inputs = json_member(test_case->definition, "inputs");
    for (int i = 0; i < cJSON_GetArraySize(inputs); i++) {
        const cJSON *input = cJSON_GetArrayItem(inputs, i);
        if (!cJSON_Compare(json_member(input, "shape"), json_member(output, "shape"), true) ||
            problem_tensor_dtype(input)->dtype == DTYPE_COMPLEX64)
            continue;
        g_autoptr(GMappedFile) file =
            map_tensor(grading, input_folder, "input", i, problem_tensor_bytes(input), error);
        if (!file)
            return -1;
        add_input_values(lists, input, file);
    }
    return 0;
}

static cJSON *describe_series(const cJSON *output, const struct comparison *comparison)
{
    size_t elements = problem_tensor_elements(output);
    cJSON *series = cJSON_CreateObject();
    json_set_text(series, "output", json_string(output, "name", ""));
    cJSON_AddNumberToObject(series, "elements", (double)elements);
    cJSON_AddNumberToObject(series, "step", (double)comparison->span_length);
    cJSON *mismatched = cJSON_AddArrayToObject(series, "mismatched");
    cJSON *unwritten = cJSON_AddArrayToObject(series, "unwritten");
    cJSON *errors = cJSON_AddArrayToObject(series, "largest_error");
    for (size_t i = 0; i * comparison->span_length < elements; i++) {
        const struct error_span *span = &comparison->spans[i];
        cJSON_AddItemToArray(mismatched, cJSON_CreateNumber((double)span->mismatched));
        cJSON_AddItemToArray(unwritten, cJSON_CreateNumber((double)span->unwritten));
        cJSON_AddItemToArray(errors, describe_value(span->largest_error));
    }
    return series;
}

static void add_to_count(cJSON *result, const char *key, size_t amount)
{
    json_set(result, key, cJSON_CreateNumber(json_number(result, key, 0) + (double)amount));
}

/* Keeps the largest of all outputs and launches. Rounding up keeps a failure above 1. */
static void note_limit_used(cJSON *result, double share)
{
    double largest = fmax(json_number(result, "limit_used", 0), ceil(share * 1000) / 1000);
    json_set(result, "limit_used", cJSON_CreateNumber(largest));
}

static void judge_wrong(struct graded_case *test_case, const cJSON *output,
                        const struct message *cause)
{
    const char *name = json_string(output, "name", "");
    struct message reason;
    message_format(reason.en, "Output %s is wrong: %s", name, cause->en);
    message_format(reason.zh, "输出 %s 错误：%s", name, cause->zh);
    grading_judge_case(test_case, VERDICT_WRONG_ANSWER, &reason);
}

/* Any input of the output's size may be the one that is copied. */
static int try_guesses(struct grading *grading, struct graded_case *test_case,
                       const struct launch *launch, const cJSON *output,
                       struct comparison_request request, struct message *error)
{
    g_autoptr(GPtrArray) copies =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref);
    const cJSON *inputs = json_member(test_case->definition, "inputs");
    for (int i = 0; i < cJSON_GetArraySize(inputs); i++) {
        const cJSON *input = cJSON_GetArrayItem(inputs, i);
        if (problem_tensor_dtype(input) != request.type ||
            problem_tensor_elements(input) != request.elements)
            continue;
        GMappedFile *file =
            map_tensor(grading, launch->inputs, "input", i, problem_tensor_bytes(output), error);
        if (!file)
            return -1;
        g_ptr_array_add(copies, file);
    }
    guesses_try(grading->job->result, json_string(test_case->definition, "name", ""), request,
                copies);
    return 0;
}

static int compare_output(struct grading *grading, struct graded_case *test_case,
                          const struct launch *launch, int index, struct message *error)
{
    const cJSON *output = cJSON_GetArrayItem(json_member(test_case->definition, "outputs"), index);
    struct comparison_request request = {
        .rule = precision_find(json_string(grading->problem, "precision", "")),
        .divisor_offset = json_number(grading->problem, "divisor_offset", 0),
        .type = problem_tensor_dtype(output),
        .elements = problem_tensor_elements(output),
    };
    if (!request.rule)
        return FAIL_INTERNAL(error, "This worker does not know the problem's precision rule.");
    g_autoptr(GMappedFile) expected =
        map_tensor(grading, launch->expected, "output", index,
                   comparison_expected_bytes(request.type, request.elements), error);
    if (!expected)
        return -1;
    g_autoptr(GMappedFile) tolerances = NULL;
    if (precision_needs_tolerances(request.rule)) {
        tolerances = map_tensor(grading, launch->expected, "tolerance", index,
                                request.elements * sizeof *request.tolerances, error);
        if (!tolerances)
            return -1;
        request.tolerances = (const float *)g_mapped_file_get_contents(tolerances);
    }
    struct message cause;
    cleanup_fd int fd =
        open_tensor(grading, launch->actual, "output", index, problem_tensor_bytes(output), &cause);
    if (fd < 0) {
        MESSAGE_SET(&cause, "the program ended without producing it.",
                    "程序结束时没有产生该输出。");
        judge_wrong(test_case, output, &cause);
        return 0;
    }
    g_autoptr(GMappedFile) actual = map_file(fd, error);
    if (!actual)
        return -1;

    request.expected = g_mapped_file_get_contents(expected);
    request.actual = g_mapped_file_get_contents(actual);
    if (json_is_true(grading->job->request, "guesses") &&
        try_guesses(grading, test_case, launch, output, request, error) < 0)
        return -1;
    struct comparison comparison;
    bool is_wrong = comparison_run(&request, &comparison, &cause) < 0;
    if (is_wrong)
        judge_wrong(test_case, output, &cause);
    note_limit_used(test_case->result, comparison.limit_used);
    if (test_case->hidden)
        return 0;
    add_to_count(test_case->result, "elements", comparison.values);
    add_to_count(test_case->result, "mismatched", comparison.mismatched);
    if (!is_wrong || json_member(test_case->result, "mismatches"))
        return 0;
    json_set(test_case->result, "series", describe_series(output, &comparison));
    return add_mismatches(grading, test_case, launch->inputs, output, &comparison, error);
}

static void judge_changed(struct graded_case *test_case, const cJSON *input, const char *before,
                          const char *after)
{
    size_t size = problem_tensor_dtype(input)->size, elements = problem_tensor_elements(input);
    size_t changed = 0, first = 0;
    for (size_t i = 0; i < elements; i++)
        if (memcmp(before + i * size, after + i * size, size) != 0 && changed++ == 0)
            first = i;
    struct message reason;
    MESSAGE_SET(&reason,
                "The kernel changed its input %s: %zu of %zu values, the first at index %zu. "
                "It may write only to its outputs and its workspace.",
                "核函数改写了输入 %1$s：%3$zu 个值中有 %2$zu 个被改变，第一个位于下标 %4$zu。"
                "核函数只能写入输出和 workspace。",
                json_string(input, "name", ""), changed, elements, first);
    grading_judge_case(test_case, VERDICT_WRONG_ANSWER, &reason);
}

/* The runner saves an input only if the kernel changed it, and was not allowed to. */
static int compare_input(struct grading *grading, struct graded_case *test_case,
                         const struct launch *launch, int index, struct message *error)
{
    const cJSON *input = cJSON_GetArrayItem(json_member(test_case->definition, "inputs"), index);
    size_t bytes = problem_tensor_bytes(input);
    struct message absence;
    cleanup_fd int fd = open_tensor(grading, launch->actual, "input", index, bytes, &absence);
    if (fd < 0)
        return 0;
    g_autoptr(GMappedFile) after = map_file(fd, error);
    g_autoptr(GMappedFile) before =
        after ? map_tensor(grading, launch->inputs, "input", index, bytes, error) : NULL;
    if (!before)
        return -1;
    judge_changed(test_case, input, g_mapped_file_get_contents(before),
                  g_mapped_file_get_contents(after));
    return 0;
}

/* The result's counts are those of the last launch compared. `subfolder` is "" or "/K". */
static int compare_launch(struct grading *grading, struct graded_case *test_case,
                          const char *results, const char *subfolder, struct message *error)
{
    __attribute__((cleanup(launch_clear))) struct launch launch = {
        .inputs = g_strdup_printf("cases/%d%s", test_case->number, subfolder),
        .expected = g_strdup_printf("expected/%d%s", test_case->number, subfolder),
        .actual = g_strdup_printf("%s/%d%s", results, test_case->number, subfolder),
    };
    cJSON_DeleteItemFromObjectCaseSensitive(test_case->result, "elements");
    cJSON_DeleteItemFromObjectCaseSensitive(test_case->result, "mismatched");
    /* These come first, since a changed input is often why an output is wrong. */
    int inputs = cJSON_GetArraySize(json_member(test_case->definition, "inputs"));
    for (int index = 0; index < inputs; index++)
        if (compare_input(grading, test_case, &launch, index, error) < 0)
            return -1;
    int outputs = cJSON_GetArraySize(json_member(test_case->definition, "outputs"));
    for (int index = 0; index < outputs; index++)
        if (compare_output(grading, test_case, &launch, index, error) < 0)
            return -1;
    return 0;
}

static int compare_case(struct grading *grading, struct graded_case *test_case,
                        struct message *error)
{
    if (compare_launch(grading, test_case, "out", "", error) < 0)
        return -1;
    for (int i = 0; i < test_case->timed_launches && test_case->verdict == VERDICT_NONE; i++) {
        g_autofree char *subfolder = g_strdup_printf("/%d", i);
        if (compare_launch(grading, test_case, TIMED_RESULTS, subfolder, error) < 0)
            return -1;
    }
    kernel_time_judge(grading, test_case);
    grading_judge_case(test_case, VERDICT_ACCEPTED, NULL);
    return 0;
}

enum verdict stage_compare(void *context, struct message *message)
{
    struct grading *grading = context;
    for (size_t i = 0; i < grading->case_count; i++) {
        if (grading->cases[i].has_outputs && compare_case(grading, &grading->cases[i], message) < 0)
            return job_explain_failure(grading->job, message);
    }
    return VERDICT_NONE;
}
