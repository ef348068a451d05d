#include "client/command_line/invocation.h"
#include "client/pool/api.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"
#include "common/protocol/accounts/card_hours.h"

enum {
    PAGE_SIZE = 1000,
};

static void add_entry(struct table *table, const struct ledger_entry *entry)
{
    g_autofree char *time = wording_of_instant(entry->created_ms);
    g_autofree char *amount = wording_of_card_time(some_number(entry->card_seconds));
    g_autofree char *expiry = entry->expires_ms ? wording_of_instant(entry->expires_ms) : NULL;
    table_add(table, "%s", time);
    table_add(table, "%s", ledger_kind_word(entry->kind));
    table_add(table, "%s%s", entry->card_seconds > 0 ? "+" : "", amount);
    table_add(table, "%s", entry->job ?: entry->reason ?: "");
    table_add(table, "%s", expiry ?: "");
}

/* The balance comes last, where it stays in sight after a long list. */
static void print_quota(const struct quota *quota)
{
    static const struct phrase HEADINGS[] = {
        {"Time", "时间"},        {"Entry", "类型"},
        {"Card time", "卡时"},   {"Job or reason", "作业或原因"},
        {"Expires", "有效期至"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (entry, quota->entries)
        add_entry(table, entry);
    table_print(table, stdout, "");

    g_autofree char *left = wording_of_card_time(quota->user.card_seconds_left);
    g_autofree char *used = wording_of_card_time(some_number(quota->user.card_seconds_used));
    g_autofree char *held = wording_of_card_time(some_number(quota->card_seconds_reserved));
    terminal_print(stdout,
                   LOCALIZED("\n%s: %s left, %s used, %s reserved by running jobs.\n"
                             "A second costs %g s on a card and %g s on the CPU model.\n",
                             "\n%s：剩余 %s，已用 %s，运行中的作业预留 %s。\n"
                             "每运行一秒，NPU 卡计 %g 秒，CPU 模型计 %g 秒。\n"),
                   quota->user.name, left, used, held, quota->rates->npu, quota->rates->cpu);
}

static int run(const struct invocation *invocation, struct message *error)
{
    const struct quota_query query = {invocation_option(invocation, "user"), {.limit = PAGE_SIZE}};
    g_autofree char *path = api_path_with("/quota", quota_query, &query);
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) answer = api ? api_get_all(api, path, error) : NULL;
    if (!answer)
        return -1;
    cleanup_record(quota) quota = quota_from_json(answer);
    if (invocation->wants_json)
        terminal_print_json(answer);
    else
        print_quota(quota);
    return STATUS_SUCCESS;
}

const struct command QUOTA_COMMAND = {
    .name = "quota",
    .arguments = "",
    .summary = {"Show your card-hours, with every grant and charge",
                "查看卡时余额及每笔发放和扣费"},
    .record_options = quota_query_type,
    .run = run,
};
