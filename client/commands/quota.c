#include "client/command_line/invocation.h"
#include "client/pool/api.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"

enum {
    PAGE_SIZE = 1000,
};

static void add_entry(struct table *table, const cJSON *entry)
{
    g_autofree char *time = wording_of_time(json_string(entry, "created_at", "-"));
    g_autofree char *amount = wording_of_card_time(json_member(entry, "card_seconds"));
    g_autofree char *expiry = wording_of_time(json_string(entry, "expires_at", ""));
    table_add(table, "%s", time);
    table_add(table, "%s", wording_of(json_string(entry, "kind", "")));
    table_add(table, "%s%s", json_number(entry, "card_seconds", 0) > 0 ? "+" : "", amount);
    table_add(table, "%s", json_string(entry, "job", json_string(entry, "reason", "")));
    table_add(table, "%s", expiry);
}

/* The balance comes last, where it stays in sight after a long list. */
static void print_quota(const cJSON *quota)
{
    static const struct phrase HEADINGS[] = {
        {"Time", "时间"},        {"Entry", "类型"},
        {"Card time", "卡时"},   {"Job or reason", "作业或原因"},
        {"Expires", "有效期至"},
    };
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_member(quota, "items"))
        add_entry(table, entry);
    table_print(table, stdout, "");

    g_autofree char *left = wording_of_card_time(json_member(quota, "card_seconds_left"));
    g_autofree char *used = wording_of_card_time(json_member(quota, "card_seconds_used"));
    g_autofree char *held = wording_of_card_time(json_member(quota, "card_seconds_reserved"));
    const cJSON *rates = json_member(quota, "rates");
    terminal_print(stdout,
                   LOCALIZED("\n%s: %s left, %s used, %s reserved by running jobs.\n"
                             "A second costs %g s on a card and %g s on the CPU model.\n",
                             "\n%s：剩余 %s，已用 %s，运行中的作业预留 %s。\n"
                             "每运行一秒，NPU 卡计 %g 秒，CPU 模型计 %g 秒。\n"),
                   json_string(quota, "name", ""), left, used, held, json_number(rates, "npu", 0),
                   json_number(rates, "cpu", 0));
}

/* Returns the first page, with the entries of all pages. */
static cJSON *read_quota(struct api *api, cJSON *query, struct message *error)
{
    g_autoptr(cJSON) quota = NULL;
    g_autoptr(cJSON) entries = cJSON_CreateArray();
    for (bool has_more = true; has_more;) {
        g_autofree char *path = api_path_with_query("/quota", query);
        g_autoptr(cJSON) page = api_get(api, path, error);
        if (!page)
            return NULL;
        const cJSON *entry;
        cJSON_ArrayForEach (entry, json_member(page, "items"))
            cJSON_AddItemToArray(entries, cJSON_Duplicate(entry, true));
        has_more = json_string(page, "next", NULL);
        json_set_text(query, "cursor", json_string(page, "next", NULL));
        if (!quota)
            quota = g_steal_pointer(&page);
    }
    json_set(quota, "items", g_steal_pointer(&entries));
    json_set_text(quota, "next", NULL);
    return g_steal_pointer(&quota);
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    cJSON_AddNumberToObject(query, "limit", PAGE_SIZE);
    if (invocation_option(invocation, "user"))
        json_set_text(query, "user", invocation_option(invocation, "user"));
    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) quota = api ? read_quota(api, query, error) : NULL;
    if (!quota)
        return -1;
    invocation_print(invocation, quota, print_quota);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"user", "NAME", {"Someone else's, for staff", "查看其他用户（仅限教师和管理员）"}},
    {0},
};

const struct command QUOTA_COMMAND = {
    .name = "quota",
    .arguments = "",
    .summary = {"Show your card-hours, with every grant and charge",
                "查看卡时余额及每笔发放和扣费"},
    .options = OPTIONS,
    .run = run,
};
