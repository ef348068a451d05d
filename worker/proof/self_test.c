#include "worker/proof/self_test.h"

#include <fcntl.h>

#include "common/cleanup.h"
#include "common/prefix.h"
#include "common/problem/folder.h"

enum {
    TIME_LIMIT_S = 300,
    SHOWN_LOG_BYTES = 600,
};

static double time_of(const struct job_result *result, struct message *cause)
{
    message_set_phrase(cause, &result->message);
    if (result->verdict != VERDICT_ACCEPTED)
        return -1;
    const struct case_result *test_case = result->report.cases.items[0];
    if (test_case->timing == TIMING_MEASURED && test_case->kernel_us.value <= 0)
        return FAIL(cause, "msprof gave no time for it.", "msprof 没有给出其耗时。");
    return test_case->kernel_us.value;
}

double self_test_run(struct pipeline *pipeline, const struct self_test *test, struct message *error)
{
    g_autofree char *path = prefix_path("share/npupool/self-test.tar");
    cleanup_fd int upload_fd = open(path, O_RDONLY | O_CLOEXEC);
    if (upload_fd < 0)
        return FAIL_ERRNO(error, "npupool is not wholly installed: %s", path);
    g_autofree char *folder = prefix_path("share/npupool/problems/sinh");
    cleanup_record(problem) problem = problem_load(folder, error);
    if (!problem)
        return -1;
    g_autoptr(GString) log = g_string_new(NULL);
    const struct own_job own = {
        .backend = pipeline->backend,
        .chip = test->chip,
        .request.options = {JOB_SUBMIT, .precheck = false, .soc = test->soc,
                            .toolkit = test->toolkit, .time_limit_s = TIME_LIMIT_S},
        .problem = problem,
        .upload_fd = upload_fd,
        .cancel_fd = test->cancel_fd,
        .log = log,
    };
    cleanup_record(job_result) result = pipeline_grade(pipeline, &own);
    struct message cause;
    double time_us = time_of(result, &cause);
    if (time_us >= 0)
        return time_us;
    g_autofree char *log_end =
        g_utf8_make_valid(log->str + log->len - MIN(log->len, SHOWN_LOG_BYTES), -1);
    message_format(error->en, "A known-good kernel fails with toolkit %s on %s: %s\n%s",
                   test->toolkit, test->soc, cause.en, g_strchomp(log_end));
    message_format(error->zh, "已知正确的核函数在工具包 %s、%s 上未通过：%s\n%s", test->toolkit,
                   test->soc, cause.zh, log_end);
    return -1;
}

int self_test_all(struct pipeline *pipeline, int cancel_fd, struct message *error)
{
    cleanup_record(offer) offer = backend_offer(pipeline->backend);
    if (offer->socs.count == 0)
        return FAIL(error, "No chip is healthy. `npu-worker doctor --backend npu` says why.",
                    "没有健康的芯片。可运行 `npu-worker doctor --backend npu` 查看原因。");
    FOR_EACH (toolkit, offer->toolkits) {
        FOR_EACH (soc, offer->socs) {
            struct self_test test = {toolkit, soc, NULL, cancel_fd};
            if (self_test_run(pipeline, &test, error) < 0)
                return -1;
            if (offer->chips.count == 0)
                break; /* The model is the same program for every chip. */
        }
    }
    return 0;
}
