#include <string.h>

#include "client/pool/exchange.h"
#include "client/terminal/prompt.h"
#include "common/cleanup.h"
#include "common/protocol/accounts/sign_in.h"

#define DECLARATIONS "client/commands/login.def"
#include "common/record/declare.h"

#define LINK_MARK "/sign-in#"
#define INVITE_MARK "/join#"

/* Cuts a link down to its pool's address, and puts what follows the mark in the member. */
static void take_from_link(char *url, const char *mark, const char **member)
{
    char *start = strstr(url, mark);
    if (!start)
        return;
    text_set(member, start + strlen(mark));
    *start = '\0';
}

static bool is_filled(const struct sign_in_form *form)
{
    return !record_equal(sign_in_form_type(), form, &(struct sign_in_form){0});
}

static int read_form(const struct invocation *invocation, struct credentials *credentials,
                     struct sign_in_form *form, struct message *error)
{
    if (invocation_fill(invocation, sign_in_form, form, error) < 0)
        return -1;
    if (invocation->arguments[0]) {
        credentials->server = g_strstrip(g_strdup(invocation->arguments[0]));
        take_from_link(credentials->server, LINK_MARK, &form->key);
        take_from_link(credentials->server, INVITE_MARK, &form->code);
    }
    if (form->key)
        text_set(&form->name, NULL);
    if (form->code && !form->name)
        return FAIL(error, "Choose a name for your new account with --user NAME.",
                    "请用 --user 名称 为新账号取名。");
    if (is_filled(form) && invocation_option(invocation, "token-file"))
        return FAIL(error, "--token-file needs no name, link or invite beside it.",
                    "使用 --token-file 时，不需要再给出用户名、链接或邀请码。");
    return 0;
}

static int find_server(const struct invocation *invocation, struct credentials *credentials,
                       struct message *error)
{
    const char *ca_file = invocation_option(invocation, "ca-file");
    credentials->ca_file = ca_file ? g_canonicalize_filename(ca_file, NULL) : NULL;
    credentials_fill_from_environment(credentials);
    if (!credentials->server)
        return FAIL(error, "Give the pool's address: npuctl login http://HOST:8080",
                    "请给出资源池的地址：npuctl login http://主机:8080");
    return 0;
}

static int read_token(const struct invocation *invocation, struct credentials *credentials,
                      struct message *error)
{
    const char *path = invocation_option(invocation, "token-file");
    if (path) {
        g_autoptr(FILE) file = fopen(path, "re");
        if (!file)
            return FAIL(error, "%s cannot be read: %s", "无法读取 %s：%s", path, g_strerror(errno));
        g_free(credentials->token);
        credentials->token = prompt_read_line(file);
    }
    if (!credentials->token)
        credentials->token = prompt_secret(LOCALIZED("Token", "令牌"));
    g_strstrip(credentials->token);
    return 0;
}

static int use_token(const struct invocation *invocation, struct credentials *credentials,
                     cJSON **user, struct message *error)
{
    g_autoptr(Api) api =
        read_token(invocation, credentials, error) < 0 ? NULL : api_open_as(credentials, error);
    if (!api)
        return -STATUS_USAGE;
    *user = api_get(api, "/me", error);
    return *user ? 0 : -1;
}

static int use_form(struct sign_in_form *form, struct credentials *credentials, cJSON **user,
                    struct message *error)
{
    g_clear_pointer(&credentials->token, g_free);
    g_autoptr(Api) api = api_open_as(credentials, error);
    if (!api)
        return -STATUS_USAGE;
    const char *new_password_path = form->key    ? "/sign-in/link"
                                    : form->code ? "/sign-in/invite"
                                                 : NULL;
    form->password = new_password_path ? prompt_new_password(error)
                                       : prompt_secret(LOCALIZED("Password", "密码"));
    if (!form->password)
        return -STATUS_USAGE;
    g_autoptr(cJSON) body = sign_in_form_to_json(form);
    *user = api_post_once(api, new_password_path ?: "/sign-in/password", body, error);
    if (!*user)
        return -1;
    cleanup_record(signed_in) answer = signed_in_from_json(*user);
    credentials->token = g_strdup(answer->token);
    credentials->is_sign_in = true;
    cJSON_DeleteItemFromObject(*user, "token");
    return 0;
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_auto(Credentials) credentials = {0};
    cleanup_record(sign_in_form) form = sign_in_form_new();
    if (read_form(invocation, &credentials, form, error) < 0 ||
        find_server(invocation, &credentials, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(cJSON) user = NULL;
    int status = is_filled(form) ? use_form(form, &credentials, &user, error)
                                 : use_token(invocation, &credentials, &user, error);
    if (status < 0)
        return status;
    if (credentials_save(&credentials, error) < 0)
        return -STATUS_USAGE;
    json_set_text(user, "server", credentials.server);
    cleanup_record(user_profile) profile = user_profile_from_json(user);
    if (invocation->wants_json)
        terminal_print_json(user);
    else
        terminal_print(stdout, LOCALIZED("Signed in to %s as %s.\n", "已登录 %s，用户为 %s。\n"),
                       credentials.server, profile->name);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"user", "NAME", {"Sign in by password, as this user", "以该用户身份用密码登录"}},
    {"invite", "CODE", {"Make that account with an invite code", "用邀请码创建该账号"}},
    {"display-name", "TEXT", {"With an invite: your full name", "使用邀请码时：你的姓名"}},
    {"student-number", "TEXT", {"With an invite: your student number", "使用邀请码时：你的学号"}},
    {"token-file",
     "FILE",
     {"Read the token there, not from standard input", "从该文件而非标准输入读取令牌"}},
    {"ca-file", "FILE", {"Trust this certificate authority", "信任该文件中的证书颁发机构"}},
    {0},
};

const struct command LOGIN_COMMAND = {
    .name = "login",
    .arguments = "[URL]",
    .summary = {"Sign in by password, link, invite or token", "用密码、链接、邀请码或令牌登录"},
    .options = OPTIONS,
    .run = run,
};
