#include "client/command_line/invocation.h"
#include "client/pool/api.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"

static void add_list(struct table *table, const cJSON *texts)
{
    g_autofree char *list = json_join(texts);
    table_add(table, "%s", *list ? list : "-");
}

static void add_worker(struct table *table, const cJSON *worker)
{
    const char *backend = json_string(worker, "backend", "");
    table_add(table, "%s", json_string(worker, "name", ""));
    table_add(table, "%s", wording_of(json_string(worker, "state", "")));
    table_add(table, "%s", backend);
    add_list(table, json_member(worker, "toolkits"));
    /* The model stands in for every chip, which is too long a list. */
    add_list(table, g_str_equal(backend, "cpu") ? NULL : json_member(worker, "socs"));
    add_list(table, json_member(worker, "jobs"));
}

static void print_sick_chips(const cJSON *worker)
{
    const cJSON *chip;
    cJSON_ArrayForEach (chip, json_member(worker, "chips"))
        if (!json_is_true(chip, "healthy"))
            terminal_print(
                stdout, LOCALIZED("Chip %s of %s is set aside: %s\n", "芯片 %s（%s）已停用：%s\n"),
                json_string(chip, "id", "?"), json_string(worker, "name", ""),
                json_string(chip, "detail", ""));
}

static void print_workers(const cJSON *page)
{
    static const struct phrase HEADINGS[] = {
        {"Worker", "工作节点"}, {"State", "状态"}, {"Backend", "后端"},
        {"Toolkits", "工具包"}, {"Chips", "芯片"}, {"Jobs", "作业"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *worker;
    cJSON_ArrayForEach (worker, json_member(page, "items"))
        add_worker(table, worker);
    table_print(table, stdout, "");
    cJSON_ArrayForEach (worker, json_member(page, "items"))
        print_sick_chips(worker);
}

static void print_state(const cJSON *worker)
{
    terminal_print(stdout, "%s: %s\n", json_string(worker, "name", ""),
                   wording_of(json_string(worker, "state", "")));
}

static cJSON *act(struct api *api, const char *action, const char *name, struct message *error)
{
    g_autofree char *suffix = g_strconcat("/", action, NULL);
    g_autofree char *path = api_path("/admin/workers", name, suffix);
    return api_repeat(api, &(struct http_request){.method = "POST", .path = path}, error);
}

static int run(const struct invocation *invocation, struct message *error)
{
    static const char *const ACTIONS[] = {"drain", "resume", "forget", NULL};
    const char *action = invocation->arguments[0];
    const char *name = action ? invocation->arguments[1] : NULL;
    bool lists = !action || (g_str_equal(action, "list") && !name);
    if (!lists && (!name || !g_strv_contains(ACTIONS, action)))
        return FAIL_USAGE(error, "ACTION is drain, resume or forget, followed by a worker's name.",
                          "ACTION 应为 drain、resume 或 forget，其后是工作节点的名称。");
    g_autoptr(Api) api = api_open(error);
    if (!api)
        return -1;
    g_autoptr(cJSON) answer =
        lists ? api_get(api, "/admin/workers", error) : act(api, action, name, error);
    if (!answer)
        return -1;
    invocation_print(invocation, answer, lists ? print_workers : print_state);
    return STATUS_SUCCESS;
}

const struct command ADMIN_WORKERS_COMMAND = {
    .name = "admin workers",
    .arguments = "[ACTION] [NAME]",
    .summary = {"List the workers, or drain, resume or forget one",
                "列出工作节点，或排空（drain）、恢复（resume）、移除（forget）其中一个"},
    .run = run,
};
