/* The compare stage: judges each case's tensors, outside any sandbox. */
#include <math.h>
#include <string.h>

#include "common/cleanup.h"
#include "worker/graded/comparison.h"
#include "worker/graded/grading.h"
#include "worker/graded/guesses.h"
#include "worker/graded/kernel_time.h"
#include "worker/graded/mismatches.h"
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
static int open_tensor(struct grading *grading, const char *folder, const char *kind, size_t index,
                       size_t size, struct message *error)
{
    g_autofree char *path = g_strdup_printf("%s/%s_%zu.bin", folder, kind, index);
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
                               size_t index, size_t size, struct message *error)
{
    cleanup_fd int fd = open_tensor(grading, folder, kind, index, size, error);
    return fd < 0 ? NULL : map_file(fd, error);
}

static int add_mismatches(struct grading *grading, struct graded_case *test_case,
                          const struct launch *launch, const struct problem_tensor *output,
                          const struct comparison *comparison, struct message *error)
{
    test_case->result->series = mismatches_describe_series(output, comparison);
    test_case->result->mismatches = mismatches_describe(output, comparison);
    for (size_t i = 0; i < test_case->definition->inputs.count; i++) {
        const struct problem_tensor *input = &test_case->definition->inputs.items[i]->tensor;
        if (!mismatches_can_show(input, output))
            continue;
        g_autoptr(GMappedFile) file =
            map_tensor(grading, launch->inputs, "input", i, tensor_bytes(input), error);
        if (!file)
            return -1;
        mismatches_show_input(test_case->result->mismatches, input,
                              g_mapped_file_get_contents(file));
    }
    return 0;
}

/* Keeps the largest `limit_used` of all outputs and launches. Rounding up keeps a failure above 1.
 */
static void add_counts(struct case_result *result, const struct comparison *comparison)
{
    double limit_used = ceil(comparison->limit_used * 1000) / 1000;
    result->limit_used = some_number(fmax(result->limit_used.value, limit_used));
    result->elements = some_integer(result->elements.value + (int64_t)comparison->values);
    result->mismatched = some_integer(result->mismatched.value + (int64_t)comparison->mismatched);
}

static void judge_wrong(struct graded_case *test_case, const struct problem_tensor *output,
                        const struct message *cause)
{
    struct message reason;
    message_format(reason.en, "Output %s is wrong: %s", output->name, cause->en);
    message_format(reason.zh, "输出 %s 错误：%s", output->name, cause->zh);
    grading_fail_case(test_case, VERDICT_WRONG_ANSWER, &reason);
}

/* Any input of the output's size may be the one that is copied. */
static int try_guesses(struct grading *grading, struct graded_case *test_case,
                       const struct launch *launch, const struct problem_tensor *output,
                       struct comparison_request request, struct message *error)
{
    g_autoptr(GPtrArray) copies =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_mapped_file_unref);
    for (size_t i = 0; i < test_case->definition->inputs.count; i++) {
        const struct problem_tensor *input = &test_case->definition->inputs.items[i]->tensor;
        if (tensor_dtype(input) != request.type || tensor_elements(input) != request.elements)
            continue;
        GMappedFile *file =
            map_tensor(grading, launch->inputs, "input", i, tensor_bytes(output), error);
        if (!file)
            return -1;
        g_ptr_array_add(copies, file);
    }
    guesses_try(&grading->job->result->guesses, test_case->definition->name, request, copies);
    return 0;
}

static int compare_output(struct grading *grading, struct graded_case *test_case,
                          const struct launch *launch, size_t index, struct message *error)
{
    const struct problem_tensor *output = test_case->definition->outputs.items[index];
    struct comparison_request request = {
        .rule = precision_find(grading->problem->precision),
        .divisor_offset = grading->problem->divisor_offset,
        .type = tensor_dtype(output),
        .elements = tensor_elements(output),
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
        open_tensor(grading, launch->actual, "output", index, tensor_bytes(output), &cause);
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
    if (grading->job->request->guesses &&
        try_guesses(grading, test_case, launch, output, request, error) < 0)
        return -1;
    struct comparison comparison;
    bool is_wrong = comparison_run(&request, &comparison, &cause) < 0;
    if (is_wrong)
        judge_wrong(test_case, output, &cause);
    add_counts(test_case->result, &comparison);
    if (!is_wrong || test_case->result->mismatches)
        return 0;
    return add_mismatches(grading, test_case, launch, output, &comparison, error);
}

static void judge_changed(struct graded_case *test_case, const struct problem_tensor *input,
                          const char *before, const char *after)
{
    size_t size = tensor_dtype(input)->size, elements = tensor_elements(input);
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
                input->name, changed, elements, first);
    grading_fail_case(test_case, VERDICT_WRONG_ANSWER, &reason);
}

/* The runner saves an input only if the kernel changed it, and was not allowed to. */
static int compare_input(struct grading *grading, struct graded_case *test_case,
                         const struct launch *launch, size_t index, struct message *error)
{
    const struct problem_tensor *input = &test_case->definition->inputs.items[index]->tensor;
    size_t bytes = tensor_bytes(input);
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
    test_case->result->elements = test_case->result->mismatched = (struct maybe_integer){0};
    /* These come first, since a changed input is often why an output is wrong. */
    for (size_t index = 0; index < test_case->definition->inputs.count; index++)
        if (compare_input(grading, test_case, &launch, index, error) < 0)
            return -1;
    for (size_t index = 0; index < test_case->definition->outputs.count; index++)
        if (compare_output(grading, test_case, &launch, index, error) < 0)
            return -1;
    return 0;
}

static int compare_case(struct grading *grading, struct graded_case *test_case,
                        struct message *error)
{
    if (compare_launch(grading, test_case, "out", "", error) < 0)
        return -1;
    for (int i = 0; i < test_case->timed_launches && test_case->result->verdict == VERDICT_NONE;
         i++) {
        g_autofree char *subfolder = g_strdup_printf("/%d", i);
        if (compare_launch(grading, test_case, TIMED_RESULTS, subfolder, error) < 0)
            return -1;
    }
    kernel_time_judge(grading, test_case);
    test_case->result->verdict = test_case->result->verdict ?: VERDICT_ACCEPTED;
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
