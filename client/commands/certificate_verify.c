/* The pool's key, and checking a certificate with or without the pool, which needs no token. */
#include <sys/stat.h>

#include "client/pool/exchange.h"
#include "common/protocol/certificate.h"

enum {
    LARGEST_FILE_BYTES = 1 << 20,
    HTTP_NOT_FOUND = 404,
};

static char *read_small_file(const char *path, size_t *length, struct message *error)
{
    struct stat status;
    char *text = NULL;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode) ||
        status.st_size > LARGEST_FILE_BYTES || !g_file_get_contents(path, &text, length, NULL))
        MESSAGE_SET(error, "%s is not a file of up to 1 MiB that can be read.",
                    "%s 不是可读取的、不超过 1 MiB 的文件。", path);
    return text;
}

/* Takes the key, or a file that has it alone or as the pool's JSON. */
static char *read_key(const char *given, struct message *error)
{
    if (certificate_is_key(given))
        return g_strdup(given);
    g_autofree char *text = read_small_file(given, NULL, error);
    g_autoptr(cJSON) document = text ? cJSON_Parse(text) : NULL;
    g_autofree char *key = g_strstrip(g_strdup(json_string(document, "public_key", text ?: "")));
    /* A forged certificate would vouch for itself. */
    if (certificate_is_key(key) && !json_member(document, "signature"))
        return g_steal_pointer(&key);
    MESSAGE_SET(
        error,
        "A key is the 64 hexadecimal digits that `npuctl certificate key` prints, or a file of them.",
        "公钥应为 `npuctl certificate key` 输出的 64 位十六进制数，或保存它的文件。");
    return NULL;
}

static struct api *open_pool(struct message *error)
{
    g_auto(Credentials) credentials = {0};
    credentials_fill_from_environment(&credentials);
    if (credentials_fill_from_login(&credentials, error) < 0)
        return NULL;
    if (!credentials.server) {
        MESSAGE_SET(error,
                    "Set NPUCTL_SERVER to the pool that issued it, or give its key with --key.",
                    "请把 NPUCTL_SERVER 设为签发证书的资源池，或用 --key 提供其公钥。");
        return NULL;
    }
    g_clear_pointer(&credentials.token, g_free);
    return api_open_as(&credentials, error);
}

/* A former key may have been stolen, so it counts only together with the pool's own record. */
static char *fetch_key(struct api *api, const char *text, struct message *error)
{
    g_autoptr(cJSON) key = api ? api_get(api, "/certificate-key", error) : NULL;
    g_autoptr(cJSON) form = cJSON_Parse(text);
    const char *claimed = json_string(form, "public_key", "");
    if (json_has_text(json_member(key, "former_keys"), claimed))
        return g_strdup(claimed);
    return key ? g_strdup(json_string(key, "public_key", "")) : NULL;
}

static void explain_correction(const cJSON *corrected, struct message *finding)
{
    g_autofree char *holder = g_strjoin(" ", json_string(corrected, "learner", ""),
                                        json_string(corrected, "student_number", NULL), NULL);
    MESSAGE_SET(finding,
                "The certificate is genuine and valid. The holder's details have since been "
                "corrected to: %s",
                "证书真实有效。签发之后，持证人的信息已更正为：%s", holder);
}

/* Returns 1 if it stands, and otherwise 0, with the reason in `finding`. */
static int ask_pool(struct api *api, const cJSON *form, struct message *finding,
                    struct message *error)
{
    g_autofree char *path = api_path("/certificates", json_string(form, "id", ""), "");
    g_auto(http_response) response = {0};
    if (api_send(api, &(struct http_request){.path = path}, &response, error) < 0 &&
        response.status != HTTP_NOT_FOUND)
        return -1;
    const cJSON *record = response.json;
    if (!certificate_says_the_same(form, json_member(record, "signed"))) {
        MESSAGE_SET(finding, "The certificate is not what the pool issued.",
                    "证书与资源池签发的不符。");
        return 0;
    }
    const char *state = json_string(record, "state", "");
    const cJSON *corrected = json_member(record, "corrected");
    if (g_str_equal(state, "valid") && cJSON_IsObject(corrected))
        explain_correction(corrected, finding);
    else if (g_str_equal(state, "valid"))
        MESSAGE_SET(finding, "The certificate is genuine and valid.", "证书真实有效。");
    else if (g_str_equal(state, "revoked"))
        MESSAGE_SET(finding, "The certificate was revoked. %s", "证书已被撤销。%s",
                    json_string(record, "reason", ""));
    else
        MESSAGE_SET(finding, "The certificate was withdrawn, since its result no longer stands.",
                    "成绩已变更，证书已失效。");
    return g_str_equal(state, "valid");
}

static void print_outcome(const cJSON *outcome)
{
    const cJSON *form = json_member(outcome, "certificate");
    terminal_print_colored(stdout, json_is_true(outcome, "valid") ? COLOR_GREEN : COLOR_RED,
                           member_localized(outcome, "message"));
    terminal_print(stdout, "\n");
    if (cJSON_IsObject(form))
        terminal_print(stdout,
                       LOCALIZED("  %s (%s), %s, score %g, issued %s\n",
                                 "  %s（%s），%s，成绩 %g，签发于 %s\n"),
                       json_string(form, "learner", ""), json_string(form, "user", ""),
                       member_localized(form, "title"), json_number(form, "score", 0),
                       json_string(form, "issued_at", ""));
}

static int verify(const struct invocation *invocation, struct message *error)
{
    const char *given_key = invocation_option(invocation, "key");
    size_t length = 0;
    g_autofree char *text = read_small_file(invocation->arguments[0], &length, error);
    if (!text)
        return -STATUS_USAGE;
    g_autoptr(Api) api = given_key ? NULL : open_pool(error);
    g_autofree char *key = given_key ? read_key(given_key, error) : fetch_key(api, text, error);
    if (!key)
        return given_key ? -STATUS_USAGE : -1;

    struct message finding = {
        "The signature is genuine. Only the pool can tell whether it was revoked.",
        "签名真实。是否已被撤销，须向资源池查询。"};
    g_autoptr(cJSON) form = certificate_verify(text, length, key, &finding);
    int is_valid = form && api ? ask_pool(api, form, &finding, error) : form != NULL;
    if (is_valid < 0)
        return -1;
    g_autoptr(cJSON) outcome = cJSON_CreateObject();
    cJSON_AddBoolToObject(outcome, "valid", is_valid);
    cJSON_AddBoolToObject(outcome, "revocation_checked", form && api);
    message_add_to_json(outcome, "message", &finding);
    json_set(outcome, "certificate", form ? g_steal_pointer(&form) : cJSON_CreateNull());
    invocation_print(invocation, outcome, print_outcome);
    return is_valid ? STATUS_SUCCESS : STATUS_JOB_FAILED;
}

static void print_key(const cJSON *key)
{
    terminal_print(stdout, "%s\n", json_string(key, "public_key", ""));
}

static int show_key(const struct invocation *invocation, struct message *error)
{
    g_autoptr(Api) api = open_pool(error);
    g_autoptr(cJSON) key = api ? api_get(api, "/certificate-key", error) : NULL;
    if (!key)
        return -1;
    invocation_print(invocation, key, print_key);
    return STATUS_SUCCESS;
}

static int replace_key(const struct invocation *invocation, struct message *error)
{
    g_autofree char *old_key = read_key(invocation->arguments[0], error);
    if (!old_key)
        return -STATUS_USAGE;
    g_autoptr(cJSON) body = cJSON_CreateObject();
    json_set_text(body, "replaces", old_key);
    return exchange_show(invocation, "POST", "/admin/certificate-key", body, print_key, error);
}

static const struct option OPTIONS[] = {
    {"key", "KEY|FILE", {"Check it offline, with the pool's public key", "用资源池的公钥离线查验"}},
    {0},
};

const struct command CERTIFICATE_VERIFY_COMMAND = {
    .name = "certificate verify",
    .arguments = "FILE",
    .summary = {"Check that a certificate is genuine", "查验证书的真伪"},
    .options = OPTIONS,
    .run = verify,
};

const struct command CERTIFICATE_KEY_COMMAND = {
    .name = "certificate key",
    .arguments = "",
    .summary = {"Print the pool's public key", "输出资源池的公钥"},
    .run = show_key,
};

const struct command CERTIFICATE_REPLACE_KEY_COMMAND = {
    .name = "certificate replace-key",
    .arguments = "KEY|FILE",
    .summary = {"Replace that key, and sign every certificate again",
                "更换该密钥，并重新签署全部证书"},
    .run = replace_key,
};
