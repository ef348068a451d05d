#include "worker/proof/self_test.h"

#include <fcntl.h>

#include "common/cleanup.h"
#include "common/json.h"
#include "common/prefix.h"
#include "common/problem/folder.h"

enum {
    TIME_LIMIT_S = 300,
    SHOWN_LOG_BYTES = 600,
};

static cJSON *make_request(const struct self_test *test)
{
    cJSON *request = cJSON_CreateObject();
    json_set_text(request, "soc", test->soc);
    json_set_text(request, "toolkit", test->toolkit);
    cJSON_AddNumberToObject(request, "time_limit_s", TIME_LIMIT_S);
    cJSON_AddFalseToObject(request, "precheck");
    return request;
}

static int check_result(const cJSON *result, struct message *cause)
{
    message_from_json(cause, result, "message");
    if (!g_str_equal(json_string(result, "verdict", ""), "accepted"))
        return -1;
    const cJSON *test_case = json_member(result, "cases")->child;
    if (g_str_equal(json_string(test_case, "timing", ""), "measured") &&
        json_number(test_case, "kernel_us", 0) <= 0)
        return FAIL(cause, "msprof gave no time for it.", "msprof 没有给出其耗时。");
    return 0;
}

cJSON *self_test_run(struct pipeline *pipeline, const struct self_test *test, struct message *error)
{
    g_autofree char *path = prefix_path("share/npupool/self-test.tar");
    cleanup_fd int upload_fd = open(path, O_RDONLY | O_CLOEXEC);
    if (upload_fd < 0) {
        message_set_errno(error, "npupool is not wholly installed: %s", path);
        return NULL;
    }
    g_autoptr(cJSON) request = make_request(test);
    g_autofree char *folder = prefix_path("share/npupool/problems/sinh");
    cleanup_record(problem) loaded = problem_load(folder, error);
    if (!loaded)
        return NULL;
    g_autoptr(cJSON) problem = problem_to_json(loaded);
    g_autoptr(GString) log = g_string_new(NULL);
    const struct own_job own = {pipeline->backend, test->chip,      request, problem,
                                upload_fd,         test->cancel_fd, log};
    g_autoptr(cJSON) result = pipeline_grade(pipeline, &own);
    struct message cause;
    if (check_result(result, &cause) == 0)
        return cJSON_DetachItemFromArray(json_member(result, "cases"), 0);
    g_autofree char *log_end =
        g_utf8_make_valid(log->str + log->len - MIN(log->len, SHOWN_LOG_BYTES), -1);
    message_format(error->en, "A known-good kernel fails with toolkit %s on %s: %s\n%s",
                   test->toolkit, test->soc, cause.en, g_strchomp(log_end));
    message_format(error->zh, "已知正确的核函数在工具包 %s、%s 上未通过：%s\n%s", test->toolkit,
                   test->soc, cause.zh, log_end);
    return NULL;
}

int self_test_all(struct pipeline *pipeline, int cancel_fd, struct message *error)
{
    g_autoptr(cJSON) offer = backend_offer(pipeline->backend);
    const cJSON *socs = json_member(offer, "socs");
    if (!socs->child)
        return FAIL(error, "No chip is healthy. `npu-worker doctor --backend npu` says why.",
                    "没有健康的芯片。可运行 `npu-worker doctor --backend npu` 查看原因。");
    const cJSON *toolkit, *soc;
    cJSON_ArrayForEach (toolkit, json_member(offer, "toolkits")) {
        cJSON_ArrayForEach (soc, socs) {
            struct self_test test = {toolkit->valuestring, soc->valuestring, NULL, cancel_fd};
            g_autoptr(cJSON) passed = self_test_run(pipeline, &test, error);
            if (!passed)
                return -1;
            if (!json_member(offer, "chips"))
                break; /* The model is the same program for every chip. */
        }
    }
    return 0;
}
