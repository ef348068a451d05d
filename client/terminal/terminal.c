#include "client/terminal/terminal.h"

#include <string.h>
#include <unistd.h>

static bool is_control(gunichar character)
{
    bool reorders_text = (character >= 0x202a && character <= 0x202e) ||
                         (character >= 0x2066 && character <= 0x2069);
    return reorders_text ||
           (g_unichar_iscntrl(character) && character != '\n' && character != '\t');
}

/* The spelling is JSON's, so that an escaped JSON document keeps its meaning. */
char *terminal_escape(const char *bytes, size_t length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    GString *escaped = g_string_sized_new(length);
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        if (!is_control(character))
            g_string_append_unichar(escaped, character);
        else if (character != '\r')
            g_string_append_printf(escaped, "\\u%04x", character);
    }
    return g_string_free(escaped, FALSE);
}

unsigned terminal_width(const char *text)
{
    unsigned width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

bool terminal_is_interactive(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void terminal_write(FILE *stream, const char *bytes, size_t length)
{
    g_autofree char *text = terminal_escape(bytes, length);
    fputs(text, stream);
    fflush(stream);
}

void terminal_print(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    terminal_write(stream, text, strlen(text));
}

void terminal_print_colored(FILE *stream, enum color color, const char *text)
{
    bool is_colored = terminal_is_interactive(stream) && !g_getenv("NO_COLOR");
    if (is_colored)
        fprintf(stream, "\033[1;%dm", color);
    terminal_print(stream, "%s", text);
    if (is_colored)
        fputs("\033[0m", stream);
}

void terminal_print_json(const cJSON *document)
{
    g_autofree char *text = cJSON_Print(document);
    terminal_print(stdout, "%s\n", text);
}

void terminal_erase_line(FILE *stream)
{
    fputs("\r\033[K", stream);
}
