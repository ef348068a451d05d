/* Fetching certificates, and revoking them. client/commands/certificate_verify.c checks one. */
#include "client/command_line/output.h"
#include "client/pool/exchange.h"

static int get(const struct invocation *invocation, struct message *error)
{
    const char *file = invocation_option(invocation, "output");
    g_autofree char *path = api_path("/exams", invocation->arguments[0], "/certificate");
    g_autoptr(cJSON) certificate = exchange_send("GET", path, NULL, error);
    if (!certificate)
        return -1;
    const cJSON *form = json_member(certificate, "signed");
    g_autofree char *readable = cJSON_Print(form);
    g_autofree char *text = g_strconcat(readable, "\n", NULL);
    int status = file ? output_save(file, text, error) : 0;
    if (status < 0)
        return status;
    if (!file || invocation->wants_json)
        terminal_print_json(form);
    terminal_print(
        stderr, LOCALIZED("To print it, or to let others check it: %s\n", "打印或供他人查验：%s\n"),
        json_string(certificate, "url", ""));
    return STATUS_SUCCESS;
}

static void print_state(const cJSON *certificate)
{
    const cJSON *form = json_member(certificate, "signed");
    bool is_valid = g_str_equal(json_string(certificate, "state", ""), "valid");
    terminal_print(stdout,
                   is_valid ? LOCALIZED("The certificate of %s for %s is valid.\n",
                                        "%s 在 %s 中的证书有效。\n")
                            : LOCALIZED("The certificate of %s for %s is no longer valid.\n",
                                        "%s 在 %s 中的证书已失效。\n"),
                   json_string(form, "learner", ""), member_localized(form, "title"));
}

static int change_state(const struct invocation *invocation, const char *action,
                        struct message *error)
{
    g_autofree char *path = api_path("/admin/certificates", invocation->arguments[0], action);
    g_autoptr(cJSON) body = cJSON_CreateObject();
    exchange_copy_text(invocation, "reason", body);
    return exchange_show(invocation, "POST", path, body, print_state, error);
}

static int revoke_certificate(const struct invocation *invocation, struct message *error)
{
    return change_state(invocation, "/revoke", error);
}

static int restore(const struct invocation *invocation, struct message *error)
{
    return change_state(invocation, "/restore", error);
}

static const struct option GET_OPTIONS[] = {
    {"output", "FILE", {"Save it there; -o for short", "保存到此文件，可简写为 -o"}},
    {0},
};

static const struct option REVOKE_OPTIONS[] = {
    {"reason", "TEXT", {"It is shown on the public page", "撤销原因，会显示在公开页面上"}},
    {0},
};

const struct command CERTIFICATE_GET_COMMAND = {
    .name = "certificate get",
    .arguments = "EXAM",
    .summary = {"Fetch your signed certificate", "获取你的签名证书"},
    .options = GET_OPTIONS,
    .run = get,
};

const struct command CERTIFICATE_REVOKE_COMMAND = {
    .name = "certificate revoke",
    .arguments = "ID",
    .summary = {"Revoke a learner's certificates for an exam", "撤销学员在某场考试中的证书"},
    .options = REVOKE_OPTIONS,
    .run = revoke_certificate,
};

const struct command CERTIFICATE_RESTORE_COMMAND = {
    .name = "certificate restore",
    .arguments = "ID",
    .summary = {"Undo a revocation", "恢复被撤销的证书"},
    .run = restore,
};
