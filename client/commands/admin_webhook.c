#include "client/pool/exchange.h"
#include "common/protocol/webhook.h"

#define WEBHOOKS "/admin/webhooks"

static void print_webhook(const struct new_webhook *added)
{
    terminal_print(stdout,
                   LOCALIZED("Added webhook %.0f. Its signing secret is shown only now:\n%s\n",
                             "已添加 webhook %.0f。签名密钥只显示这一次：\n%s\n"),
                   (double)added->webhook.id, added->secret);
}

static int add(const struct invocation *invocation, struct message *error)
{
    /* An empty option names one blank event, which the pool refuses. */
    const char *option = invocation_option(invocation, "events");
    g_auto(GStrv) events = option ? g_strsplit(*option ? option : " ", ",", -1) : NULL;
    const struct webhook_request body = {
        invocation->arguments[0], {(const char **)events, events ? g_strv_length(events) : 0}};
    return exchange_tell(invocation, new_webhook, "POST", WEBHOOKS, webhook_request_to_json(&body),
                         print_webhook, error);
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(webhook, id, "Id", "编号"),
        COLUMN(webhook, url, "Address", "地址"),
        COLUMN(webhook, events, "Events", "事件"),
        COLUMN(webhook, pending, "Pending", "待发送"),
        {0},
    };
    return exchange_tabulate(invocation, webhook, WEBHOOKS, COLUMNS, error);
}

static int remove_webhook(const struct invocation *invocation, struct message *error)
{
    return exchange_revoke(invocation, WEBHOOKS, error);
}

static int ping(const struct invocation *invocation, struct message *error)
{
    g_autofree char *path = api_path(WEBHOOKS, invocation->arguments[0], "/ping");
    return exchange_act(invocation, "POST", path, NULL,
                        LOCALIZED("Queued. `npuctl admin webhook log` shows how it went.",
                                  "已加入发送队列。`npuctl admin webhook log` 可查看结果。"),
                        error);
}

static int list_deliveries(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(webhook_delivery, created_ms, "Time", "时间"),
        COLUMN(webhook_delivery, event, "Event", "事件"),
        COLUMN(webhook_delivery, state, "State", "状态"),
        COLUMN(webhook_delivery, attempts, "Tries", "尝试次数"),
        COLUMN(webhook_delivery, outcome, "Last outcome", "最近结果"),
        COLUMN(webhook_delivery, next_ms, "Next try", "下次尝试"),
        {0},
    };
    g_autofree char *path = api_path(WEBHOOKS, invocation->arguments[0], "/deliveries");
    return exchange_tabulate(invocation, webhook_delivery, path, COLUMNS, error);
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
