/* Fetching certificates, and revoking them. client/commands/certificate_verify.c checks one. */
#include "common/protocol/certificate.h"
#include "client/command_line/output.h"
#include "client/pool/exchange.h"

static int get(const struct invocation *invocation, struct message *error)
{
    const char *file = invocation_option(invocation, "output");
    g_autofree char *path = api_path("/exams", invocation->arguments[0], "/certificate");
    cleanup_record(certificate) certificate =
        exchange_ask(NULL, certificate, "GET", path, NULL, error);
    if (!certificate)
        return -1;
    g_autofree char *readable = cJSON_Print(certificate->form);
    g_autofree char *text = g_strconcat(readable, "\n", NULL);
    int status = file ? output_save(file, text, error) : 0;
    if (status < 0)
        return status;
    if (!file || invocation->wants_json)
        terminal_print_json(certificate->form);
    terminal_print(
        stderr, LOCALIZED("To print it, or to let others check it: %s\n", "打印或供他人查验：%s\n"),
        certificate->url);
    return STATUS_SUCCESS;
}

static void print_state(const struct certificate *certificate)
{
    cleanup_record(signed_certificate) form = signed_certificate_from_json(certificate->form);
    bool is_valid = certificate->state == CERTIFICATE_VALID;
    terminal_print(stdout,
                   is_valid ? LOCALIZED("The certificate of %s for %s is valid.\n",
                                        "%s 在 %s 中的证书有效。\n")
                            : LOCALIZED("The certificate of %s for %s is no longer valid.\n",
                                        "%s 在 %s 中的证书已失效。\n"),
                   form->learner, phrase_localized(&form->title));
}

static int change_state(const struct invocation *invocation, const char *action,
                        struct message *error)
{
    g_autofree char *path = api_path("/admin/certificates", invocation->arguments[0], action);
    struct revocation body = {invocation_option(invocation, "reason")};
    return exchange_tell(invocation, certificate, "POST", path, revocation_to_json(&body),
                         print_state, error);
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
