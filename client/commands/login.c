#include <string.h>
#include <termios.h>

#include "client/api.h"
#include "client/interrupt.h"
#include "client/invocation.h"
#include "common/cleanup.h"

enum {
    TOKEN_CAPACITY = 1024,
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Notepad puts a byte order mark before a token, and pasting puts spaces around it. */
static char *read_token(FILE *source)
{
    char line[TOKEN_CAPACITY] = "";
    if (!fgets(line, sizeof line, source))
        return g_strdup("");
    size_t start = g_str_has_prefix(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_strdup(g_strstrip(line + start));
}

/* Echo is off while the user types, and comes back even after Ctrl-C. */
static char *prompt_for_token(void)
{
    struct termios normal;
    if (tcgetattr(STDIN_FILENO, &normal) < 0)
        return read_token(stdin);
    struct termios hidden = normal;
    hidden.c_lflag &= ~ECHO;
    interrupt_catch();
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    terminal_print(stderr, LOCALIZED("Token (not shown): ", "令牌（输入不显示）："));
    char *token = interrupt_wait_for_input(STDIN_FILENO) ? g_strdup("") : read_token(stdin);
    tcsetattr(STDIN_FILENO, TCSANOW, &normal);
    terminal_print(stderr, "\n");
    return token;
}

static int gather_credentials(const struct invocation *invocation, struct credentials *credentials,
                              struct message *error)
{
    const char *path = invocation_option(invocation, "token-file");
    if (path) {
        g_autoptr(FILE) file = fopen(path, "re");
        if (!file)
            return FAIL_USAGE(error, "%s cannot be read: %s", "无法读取 %s：%s", path,
                              g_strerror(errno));
        credentials->token = read_token(file);
    }
    credentials->server = g_strdup(invocation->arguments[0]);
    credentials_fill_from_environment(credentials);
    if (!credentials->server)
        return FAIL_USAGE(error, "Give the pool's address: npuctl login http://HOST:8080",
                          "请给出算力池的地址：npuctl login http://主机:8080");
    if (!credentials->token)
        credentials->token = prompt_for_token();
    return 0;
}

static void print_user(const cJSON *user)
{
    terminal_print(stdout, LOCALIZED("Signed in to %s as %s.\n", "已登录 %s，用户为 %s。\n"),
                   json_string(user, "server", ""), json_string(user, "name", ""));
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_auto(Credentials) credentials = {0};
    if (gather_credentials(invocation, &credentials, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(Api) api = api_open_as(&credentials, error);
    if (!api)
        return -STATUS_USAGE;
    g_autoptr(cJSON) user = api_get(api, "/me", error);
    if (!user)
        return -1;
    if (credentials_save(&credentials, error) < 0)
        return -STATUS_USAGE;
    json_set_text(user, "server", credentials.server);
    invocation_print(invocation, user, print_user);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"token-file",
     "FILE",
     {"Read the token there, not from standard input", "从该文件而非标准输入读取令牌"}},
    {0},
};

const struct command LOGIN_COMMAND = {
    .name = "login",
    .arguments = "[URL]",
    .summary = {"Check a token and save it for later commands", "验证令牌并保存，供之后的命令使用"},
    .options = OPTIONS,
    .run = run,
};
