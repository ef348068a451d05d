#include "client/command_line/invocation.h"
#include "client/jobs/answers.h"
#include "client/pool/api.h"

static int collect(const char *bytes, size_t length, void *log, struct message *error G_GNUC_UNUSED)
{
    g_string_append_len(log, bytes, (gssize)length);
    return 0;
}

static void print_log(const struct log_answer *answer)
{
    terminal_print(stdout, "%s", answer->log);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    g_autofree char *path = api_path("/jobs", id, "/log");
    g_autoptr(GString) log = g_string_new(NULL);
    struct http_request request = {.path = path, .on_data = collect, .context = log};
    g_auto(http_response) response = {0};
    g_autoptr(Api) api = api_open(error);
    if (!api || api_send(api, &request, &response, error) < 0)
        return -1;

    g_autofree char *text = g_utf8_make_valid(log->str, (gssize)log->len);
    struct log_answer answer = {id, text};
    invocation_show(invocation, log_answer, &answer, print_log);
    return STATUS_SUCCESS;
}

const struct command LOGS_COMMAND = {
    .name = "logs",
    .arguments = "ID",
    .summary = {"Print a job's log so far", "输出作业到目前为止的日志"},
    .run = run,
};
