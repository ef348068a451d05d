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
    g_autoptr(cJSON) json = text ? cJSON_Parse(text) : NULL;
    cleanup_record(signed_certificate) document = signed_certificate_from_json(json);
    g_autofree char *key = g_strstrip(g_strdup(*document->public_key ? document->public_key : text ?: ""));
    /* A forged certificate would vouch for itself. */
    if (certificate_is_key(key) && !*document->signature)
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

static struct certificate_key *ask_for_key(struct api *api, struct message *error)
{
    g_autoptr(cJSON) answer = api ? api_get(api, "/certificate-key", error) : NULL;
    return answer ? certificate_key_from_json(answer) : NULL;
}

/* A former key may have been stolen, so it counts only together with the pool's own record. */
static char *fetch_key(struct api *api, const char *text, struct message *error)
{
    cleanup_record(certificate_key) key = ask_for_key(api, error);
    if (!key)
        return NULL;
    g_autoptr(cJSON) form = cJSON_Parse(text);
    cleanup_record(signed_certificate) claim = signed_certificate_from_json(form);
    return g_strdup(text_list_has(key->former_keys, claim->public_key) ? claim->public_key
                                                                       : key->public_key);
}

static void explain_correction(const struct certificate_holder *corrected, struct message *finding)
{
    g_autofree char *holder = g_strjoin(" ", corrected->learner, corrected->student_number, NULL);
    MESSAGE_SET(finding,
                "The certificate is genuine and valid. The holder's details have since been "
                "corrected to: %s",
                "证书真实有效。签发之后，持证人的信息已更正为：%s", holder);
}

/* Returns 1 if it stands, and otherwise 0, with the reason in `finding`. */
static int ask_pool(struct api *api, const cJSON *form, struct message *finding,
                    struct message *error)
{
    cleanup_record(signed_certificate) claim = signed_certificate_from_json(form);
    g_autofree char *path = api_path("/certificates", claim->id, "");
    g_auto(http_response) response = {0};
    if (api_send(api, &(struct http_request){.path = path}, &response, error) < 0 &&
        response.status != HTTP_NOT_FOUND)
        return -1;
    cleanup_record(certificate) record = certificate_from_json(response.json);
    if (!certificate_says_the_same(form, record->form)) {
        MESSAGE_SET(finding, "The certificate is not what the pool issued.",
                    "证书与资源池签发的不符。");
        return 0;
    }
    if (record->state == CERTIFICATE_VALID && record->corrected)
        explain_correction(record->corrected, finding);
    else if (record->state == CERTIFICATE_VALID)
        MESSAGE_SET(finding, "The certificate is genuine and valid.", "证书真实有效。");
    else if (record->state == CERTIFICATE_REVOKED)
        MESSAGE_SET(finding, "The certificate was revoked. %s", "证书已被撤销。%s",
                    record->reason ?: "");
    else
        MESSAGE_SET(finding, "The certificate was withdrawn, since its result no longer stands.",
                    "成绩已变更，证书已失效。");
    return record->state == CERTIFICATE_VALID;
}

static void print_outcome(const struct verification *outcome)
{
    cleanup_record(signed_certificate) form = signed_certificate_from_json(outcome->certificate);
    terminal_print_colored(stdout, outcome->valid ? COLOR_GREEN : COLOR_RED,
                           phrase_localized(&outcome->message));
    terminal_print(stdout, "\n");
    if (outcome->certificate)
        terminal_print(stdout,
                       LOCALIZED("  %s (%s), %s, score %g, issued %s\n",
                                 "  %s（%s），%s，成绩 %g，签发于 %s\n"),
                       form->learner, form->user, phrase_localized(&form->title), form->score,
                       form->issued_at);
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
    struct verification outcome = {is_valid, form && api, {finding.en, finding.zh}, form};
    invocation_show(invocation, verification, &outcome, print_outcome);
    return is_valid ? STATUS_SUCCESS : STATUS_JOB_FAILED;
}

static void print_key(const struct certificate_key *key)
{
    terminal_print(stdout, "%s\n", key->public_key);
}

static int show_key(const struct invocation *invocation, struct message *error)
{
    g_autoptr(Api) api = open_pool(error);
    cleanup_record(certificate_key) key = ask_for_key(api, error);
    if (!key)
        return -1;
    invocation_show(invocation, certificate_key, key, print_key);
    return STATUS_SUCCESS;
}

static int replace_key(const struct invocation *invocation, struct message *error)
{
    g_autofree char *old_key = read_key(invocation->arguments[0], error);
    if (!old_key)
        return -STATUS_USAGE;
    struct key_replacement body = {old_key};
    return exchange_tell(invocation, certificate_key, "POST", "/admin/certificate-key",
                         key_replacement_to_json(&body), print_key, error);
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
