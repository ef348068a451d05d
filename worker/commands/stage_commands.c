/* The stages of build, test and exec jobs, which run an upload's own scripts as its author would.
 */
#include <math.h>

#include "worker/commands/step.h"
#include "worker/programs/unpack/parts.h"

static void announce(struct job *job, const char *action, const cJSON *part)
{
    g_autofree char *line = g_strdup_printf("==> %s %s\n", action, json_string(part, "path", ""));
    job_log(job, line, strlen(line));
}

static int count_parts(const struct job *job, const char *ability)
{
    int count = 0;
    const cJSON *part;
    cJSON_ArrayForEach (part, job->parts)
        count += json_is_true(part, ability);
    return count;
}

static int check_parts(struct job *job, struct message *error)
{
    if (cJSON_GetArraySize(job->parts) > PARTS_LIMIT)
        return JOB_FAIL(job, VERDICT_INVALID_SUBMISSION, error,
                        "The upload holds more than %d projects and tests. Send one's folder.",
                        "上传的内容包含超过 %d 个工程和测试。请上传其中一个文件夹。", PARTS_LIMIT);
    if (count_parts(job, "builds") > 0)
        return 0;
    const char *call = json_string(cJSON_GetArrayItem(job->parts, 0), "calls", NULL);
    if (call)
        return JOB_FAIL(job, VERDICT_UNSUPPORTED, error,
                        "The test calls %s, for an operator that the upload does not hold, and a "
                        "test job has no others. Send the folder that holds both the test and "
                        "the operator's project.",
                        "测试调用了 %s，但上传的内容中没有对应的算子，测试作业也不提供其他算子。"
                        "请上传同时包含测试和算子工程的文件夹。",
                        call);
    if (count_parts(job, "tests") > 0)
        return JOB_FAIL(job, VERDICT_INVALID_SUBMISSION, error,
                        "The upload holds a test, but no project for it to call. Send the folder "
                        "that holds both. Anything else can be run as a command.",
                        "上传的内容中有测试，但没有它要调用的工程。请上传同时包含两者的文件夹。"
                        "其他内容可以作为命令运行。");
    return JOB_FAIL(job, VERDICT_INVALID_SUBMISSION, error,
                    "The upload holds no project. Send a folder that holds op_host and op_kernel, "
                    "a kernel with its run.sh or CMakeLists.txt, or an .asc program. Anything else "
                    "can be run as a command.",
                    "上传的内容中没有工程。请上传包含 op_host 和 op_kernel、包含核函数及其 run.sh "
                    "或 CMakeLists.txt，或包含 .asc 程序的文件夹。其他内容可以作为命令运行。");
}

/* A test job builds only what its tests need. With no test, it still says whether all builds. */
static bool is_needed_by_tests(const struct job *job, const cJSON *built)
{
    if (json_is_true(built, "tests"))
        return !json_is_true(built, "test_builds");
    const cJSON *part;
    cJSON_ArrayForEach (part, job->parts) {
        if (json_is_true(part, "tests") &&
            json_integer(part, "package", -1) == json_integer(built, "package", -1))
            return true;
    }
    return count_parts(job, "tests") == 0;
}

int stage_build_parts(struct job *job, struct message *error)
{
    if (check_parts(job, error) < 0)
        return -1;
    bool precedes_tests = !g_str_equal(json_string(job->request, "kind", ""), "build");
    struct step_outcome outcome = {0};
    const cJSON *part;
    cJSON_ArrayForEach (part, job->parts) {
        if (!json_is_true(part, "builds") || (precedes_tests && !is_needed_by_tests(job, part)))
            continue;
        announce(job, "build 编译", part);
        if (step_run(job, &(struct step){STEP_BUILD, .part = part}, &outcome, error) < 0)
            return -1;
        if (!step_has_succeeded(&outcome))
            return step_end_job(job, &outcome);
    }
    return precedes_tests ? 0 : step_end_job(job, &outcome);
}

/* The steps of the run stage share the job's time limit, and are its time on the device. */
static int run_on_device(struct job *job, struct step step, struct step_outcome *outcome,
                         struct message *error)
{
    double limit_ms = ceil(json_number(job->assignment, "time_limit_s", 0) * 1000);
    int64_t spent_us = json_integer(job->result, "device_us", 0);
    step.limit_ms = (int64_t)CLAMP(limit_ms, 1, G_MAXINT);
    step.spent_ms = spent_us / 1000;
    outcome->wall_us = 0;
    int status = step_run(job, &step, outcome, error);
    json_set(job->result, "device_us", cJSON_CreateNumber((double)(spent_us + outcome->wall_us)));
    return status;
}

static void add_case(struct job *job, const cJSON *part, const struct step_outcome *outcome)
{
    cJSON *result = cJSON_CreateObject();
    json_set_text(result, "name", json_string(part, "path", NULL));
    json_set_text(result, "verdict", verdict_name(outcome->verdict));
    message_add_to_json(result, "message", &outcome->message);
    json_set(result, "exit_code",
             outcome->exit_code < 0 ? cJSON_CreateNull() : cJSON_CreateNumber(outcome->exit_code));
    cJSON_AddItemToArray(json_member(job->result, "cases"), result);
}

/* A known fault matters more than a bare exit status, and that more than a test that cannot run. */
static int gravity(const struct step_outcome *outcome)
{
    if (step_has_succeeded(outcome))
        return outcome->verdict == VERDICT_ACCEPTED ? 1 : 2;
    if (outcome->verdict == VERDICT_UNSUPPORTED)
        return 3;
    return outcome->verdict == VERDICT_COMPLETED ? 4 : 5;
}

int stage_test(struct job *job, struct message *error)
{
    int count = count_parts(job, "tests");
    if (count == 0)
        return JOB_FAIL(job, VERDICT_INVALID_SUBMISSION, error,
                        "The project builds, but the upload has no test. If AclNNInvocation or "
                        "another test lies beside the project, send the folder that holds both.",
                        "工程编译成功，但上传的内容中没有测试。如果 AclNNInvocation "
                        "等测试目录与工程并列，请上传同时包含两者的文件夹。");
    struct step_outcome worst = {0};
    int worst_gravity = 0;
    const cJSON *part;
    cJSON_ArrayForEach (part, job->parts) {
        if (!json_is_true(part, "tests"))
            continue;
        announce(job, "test 测试", part);
        struct step_outcome outcome;
        if (run_on_device(job, (struct step){STEP_TEST, .part = part}, &outcome, error) < 0)
            return -1;
        add_case(job, part, &outcome);
        if (gravity(&outcome) > worst_gravity)
            worst = outcome;
        worst_gravity = MAX(gravity(&outcome), worst_gravity);
    }
    if (worst.verdict == VERDICT_ACCEPTED && count > 1)
        MESSAGE_SET(&worst.message, "All %d tests passed.", "%d 个测试全部通过。", count);
    return step_end_job(job, &worst);
}

int stage_exec(struct job *job, struct message *error)
{
    g_auto(GStrv) argv = NULL;
    if (!g_shell_parse_argv(json_string(job->request, "command", ""), NULL, &argv, NULL))
        return FAIL_INTERNAL(error, "the job has no command");
    struct step step = {STEP_EXEC, .argv = (const char *const *)argv};
    struct step_outcome outcome;
    return run_on_device(job, step, &outcome, error) < 0 ? -1 : step_end_job(job, &outcome);
}
