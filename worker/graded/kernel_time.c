#include "worker/graded/kernel_time.h"

/* The L2 cache is about four times as fast as memory. The rest is a margin for what we misjudge. */
static const double PEAK_OVER_MEMORY_RATE = 8;

static double output_bytes(const struct graded_case *test_case)
{
    double bytes = 0;
    FOR_EACH (output, test_case->definition->outputs)
        bytes += (double)tensor_bytes(output);
    return bytes;
}

/* An operator need not read all of its inputs, but it must write all of its outputs. */
static bool is_possible(const struct soc *soc, const struct graded_case *test_case, double time_us)
{
    double bytes_per_us =
        PEAK_OVER_MEMORY_RATE * soc->memory_bytes_per_cycle * soc->cube_cores * soc->clock_mhz;
    return time_us >= output_bytes(test_case) / bytes_per_us;
}

static void refuse_time(struct grading *grading, struct graded_case *test_case)
{
    test_case->result->kernel_us = (struct maybe_number){0};
    g_clear_pointer(&test_case->result->spread, spread_free);
    struct message note;
    MESSAGE_SET(
        &note,
        "The time of the case \"%s\" is refused: it does not cover writing the outputs on %s.",
        "用例“%s”的耗时不予采信：它不足以在 %s 上写完输出。", test_case->definition->name,
        grading->job->soc->name);
    job_add_note(grading->job, &note);
}

static void hold_to_threshold(struct graded_case *test_case, double limit_us)
{
    struct maybe_number time_us = test_case->result->kernel_us;
    if (time_us.is_set && time_us.value <= limit_us)
        return;
    struct message reason;
    if (time_us.is_set)
        MESSAGE_SET(
            &reason, "The output is right, but the kernel took %g us. The problem allows %g.",
            "输出正确，但核函数耗时 %g 微秒，题目要求不超过 %g 微秒。", time_us.value, limit_us);
    else
        MESSAGE_SET(&reason,
                    "The output is right, but no time shows that the kernel keeps within %g us.",
                    "输出正确，但没有可采信的耗时能证明核函数不超过 %g 微秒。", limit_us);
    grading_fail_case(test_case, VERDICT_TIME_LIMIT, &reason);
}

void kernel_time_judge(struct grading *grading, struct graded_case *test_case)
{
    if (test_case->result->verdict != VERDICT_NONE)
        return;
    if (test_case->lacks_launch) {
        struct message reason;
        MESSAGE_SET(&reason, "The output did not come from a kernel: msprof saw no launch.",
                    "输出并非来自核函数：msprof 没有记录到任何核函数启动。");
        grading_fail_case(test_case, VERDICT_WRONG_ANSWER, &reason);
        return;
    }
    struct maybe_number time_us = test_case->result->kernel_us;
    if (time_us.is_set && !is_possible(grading->job->soc, test_case, time_us.value))
        refuse_time(grading, test_case);
    const struct case_time_limits *limits = test_case->definition->max_us;
    if (!limits)
        return;
    struct maybe_number limit_us =
        test_case->result->timing == TIMING_MEASURED ? limits->measured : limits->estimated;
    if (limit_us.is_set)
        hold_to_threshold(test_case, limit_us.value);
}
