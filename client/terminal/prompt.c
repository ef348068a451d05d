#include "client/terminal/prompt.h"

#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "client/terminal/interrupt.h"

enum {
    LINE_CAPACITY = 2048,
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *prompt_read_line(FILE *source)
{
    char line[LINE_CAPACITY] = "";
    if (!fgets(line, sizeof line, source))
        return g_strdup("");
    const char *start =
        line + (g_str_has_prefix(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    return g_strndup(start, strcspn(start, "\r\n"));
}

/* Echo comes back even after Ctrl-C. */
char *prompt_secret(const char *question)
{
    struct termios normal;
    if (tcgetattr(STDIN_FILENO, &normal) < 0)
        return prompt_read_line(stdin);
    struct termios hidden = normal;
    hidden.c_lflag &= ~ECHO;
    interrupt_catch();
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    terminal_print(stderr, LOCALIZED("%s (not shown): ", "%s（输入不显示）："), question);
    char *secret = interrupt_wait_for_input(STDIN_FILENO) ? g_strdup("") : prompt_read_line(stdin);
    tcsetattr(STDIN_FILENO, TCSANOW, &normal);
    terminal_print(stderr, "\n");
    return secret;
}

char *prompt_new_password(struct message *error)
{
    g_autofree char *first = prompt_secret(LOCALIZED("New password", "新密码"));
    if (!isatty(STDIN_FILENO))
        return g_steal_pointer(&first);
    g_autofree char *second = prompt_secret(LOCALIZED("The same again", "再输入一次"));
    if (g_str_equal(first, second))
        return g_steal_pointer(&first);
    MESSAGE_SET(error, "The two passwords differ.", "两次输入的密码不一致。");
    return NULL;
}

bool prompt_agrees(const char *question)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO))
        return true;
    interrupt_catch();
    terminal_print(stderr, "%s [y/N] ", question);
    g_autofree char *answer =
        interrupt_wait_for_input(STDIN_FILENO) ? g_strdup("") : prompt_read_line(stdin);
    return g_regex_match_simple("^\\s*(y|yes|是)\\s*$", answer, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}
