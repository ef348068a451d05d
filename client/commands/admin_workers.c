#include "client/pool/exchange.h"
#include "client/terminal/table.h"
#include "common/protocol/lease.h"

static void add_list(struct table *table, struct text_list texts)
{
    g_autofree char *list = text_list_join(texts);
    table_add(table, "%s", *list ? list : "-");
}

static void add_worker(struct table *table, const struct worker_report *worker)
{
    table_add(table, "%s", worker->name);
    table_add(table, "%s", worker_state_word(worker->state));
    table_add(table, "%s", backend_kind_name(worker->backend) ?: "");
    add_list(table, worker->toolkits);
    /* The model stands in for every chip, which is too long a list. */
    add_list(table, worker->backend == BACKEND_CPU ? (struct text_list){0} : worker->socs);
    add_list(table, worker->jobs);
}

static void print_sick_chips(const struct worker_report *worker)
{
    FOR_EACH (chip, worker->chips)
        if (!chip->healthy)
            terminal_print(
                stdout, LOCALIZED("Chip %s of %s is set aside: %s\n", "芯片 %s（%s）已停用：%s\n"),
                chip->id, worker->name, chip->detail ?: "");
}

static void print_workers(struct worker_report_list workers)
{
    static const struct phrase HEADINGS[] = {
        {"Worker", "工作节点"}, {"State", "状态"}, {"Backend", "后端"},
        {"Toolkits", "工具包"}, {"Chips", "芯片"}, {"Jobs", "作业"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (worker, workers)
        add_worker(table, worker);
    table_print(table, stdout, "");
    FOR_EACH (worker, workers)
        print_sick_chips(worker);
}

static int list(const struct invocation *invocation, struct message *error)
{
    cleanup_list(worker_report) workers = {0};
    int status = exchange_gather(invocation, worker_report, "/admin/workers", &workers, error);
    if (status == 0 && !invocation->wants_json)
        print_workers(workers);
    return status;
}

static void print_state(const struct worker_report *worker)
{
    terminal_print(stdout, "%s: %s\n", worker->name, worker_state_word(worker->state));
}

static int run(const struct invocation *invocation, struct message *error)
{
    static const char *const ACTIONS[] = {"drain", "resume", "forget", NULL};
    const char *action = invocation->arguments[0];
    const char *name = action ? invocation->arguments[1] : NULL;
    if (!action || (g_str_equal(action, "list") && !name))
        return list(invocation, error);
    if (!name || !g_strv_contains(ACTIONS, action))
        return FAIL_USAGE(error, "ACTION is drain, resume or forget, followed by a worker's name.",
                          "ACTION 应为 drain、resume 或 forget，其后是工作节点的名称。");
    g_autofree char *suffix = g_strconcat("/", action, NULL);
    g_autofree char *path = api_path("/admin/workers", name, suffix);
    return exchange_tell(invocation, worker_report, "POST", path, NULL, print_state, error);
}

const struct command ADMIN_WORKERS_COMMAND = {
    .name = "admin workers",
    .arguments = "[ACTION] [NAME]",
    .summary = {"List the workers, or drain, resume or forget one",
                "列出工作节点，或排空（drain）、恢复（resume）、移除（forget）其中一个"},
    .run = run,
};
