#include "worker/source/code.h"

#include <string.h>

/* Literals are matched too, so that the slashes and quotes in them start nothing. */
static const char LITERAL_OR_COMMENT[] = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'\\\\?\"'|"
                                         "//[^\\n]*|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?";

GMatchInfo *code_search(const char *pattern, const char *text)
{
    /* GLib's default also ends a line at byte 0x85, which is part of many Chinese characters. */
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

char *code_without_comments(const char *text)
{
    char *code = g_strdup(text);
    g_autoptr(GMatchInfo) match = code_search(LITERAL_OR_COMMENT, text);
    for (int start, end; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        if (code[start] == '/')
            memset(code + start, ' ', end - start);
    }
    return code;
}
