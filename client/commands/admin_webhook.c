#include "client/pool/exchange.h"

#define WEBHOOKS "/admin/webhooks"

static void print_webhook(const cJSON *webhook)
{
    terminal_print(stdout,
                   LOCALIZED("Added webhook %.0f. Its signing secret is shown only now:\n%s\n",
                             "已添加 webhook %.0f。签名密钥只显示这一次：\n%s\n"),
                   json_number(webhook, "id", 0), json_string(webhook, "secret", ""));
}

static int add(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    json_set_text(body, "url", invocation->arguments[0]);
    if (invocation_option(invocation, "events")) {
        g_auto(GStrv) events = g_strsplit(invocation_option(invocation, "events"), ",", -1);
        json_set(body, "events",
                 cJSON_CreateStringArray((const char **)events, (int)g_strv_length(events)));
    }
    return exchange_show(invocation, "POST", WEBHOOKS, body, print_webhook, error);
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"id", {"Id", "编号"}},
        {"url", {"Address", "地址"}},
        {"events", {"Events", "事件"}},
        {"pending", {"Pending", "待发送"}},
        {0},
    };
    return exchange_list(invocation, WEBHOOKS, COLUMNS, error);
}

static int remove_webhook(const struct invocation *invocation, struct message *error)
{
    return exchange_revoke(invocation, WEBHOOKS, error);
}

static void print_queued(const cJSON *answer G_GNUC_UNUSED)
{
    terminal_print(stdout, LOCALIZED("Queued. `npuctl admin webhook log` shows how it went.\n",
                                     "已加入发送队列。`npuctl admin webhook log` 可查看结果。\n"));
}

static int ping(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path(WEBHOOKS, invocation->arguments[0], "/ping");
    return exchange_show(invocation, "POST", path, NULL, print_queued, error);
}

static int list_deliveries(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"created_at", {"Time", "时间"}},
        {"event", {"Event", "事件"}},
        {"state", {"State", "状态"}},
        {"attempts", {"Tries", "尝试次数"}},
        {"outcome", {"Last outcome", "最近结果"}},
        {"next_at", {"Next try", "下次尝试"}},
        {0},
    };
    g_autofree char *path = api_path(WEBHOOKS, invocation->arguments[0], "/deliveries");
    return exchange_list(invocation, path, COLUMNS, error);
}

static const struct option ADD_OPTIONS[] = {
    {"events",
     "A,B",
     {"job.finished, certificate.issued, or both by default",
      "job.finished、certificate.issued，默认两者都发送"}},
    {0},
};

const struct command ADMIN_WEBHOOK_ADD_COMMAND = {
    .name = "admin webhook add",
    .arguments = "URL",
    .summary = {"Send signed events to an address", "向指定地址发送带签名的事件"},
    .options = ADD_OPTIONS,
    .run = add,
};

const struct command ADMIN_WEBHOOK_LIST_COMMAND = {
    .name = "admin webhook list",
    .arguments = "",
    .summary = {"List the webhooks", "列出 webhook"},
    .run = list,
};

const struct command ADMIN_WEBHOOK_REMOVE_COMMAND = {
    .name = "admin webhook remove",
    .arguments = "ID",
    .summary = {"Remove a webhook and its log", "删除 webhook 及其发送记录"},
    .run = remove_webhook,
};

const struct command ADMIN_WEBHOOK_PING_COMMAND = {
    .name = "admin webhook ping",
    .arguments = "ID",
    .summary = {"Send a test event", "发送测试事件"},
    .run = ping,
};

const struct command ADMIN_WEBHOOK_LOG_COMMAND = {
    .name = "admin webhook log",
    .arguments = "ID",
    .summary = {"List a webhook's deliveries", "列出 webhook 的发送记录"},
    .run = list_deliveries,
};
