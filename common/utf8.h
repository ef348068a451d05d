/* Cuts a stream of UTF-8 between characters. */
#ifndef COMMON_UTF8_H
#define COMMON_UTF8_H

#include <glib.h>
#include <stdbool.h>

/* Returns the length without a last character whose remaining bytes are yet to come. */
static inline size_t utf8_whole_length(const char *bytes, size_t length)
{
    const char *end = bytes + length;
    const char *last = g_utf8_find_prev_char(bytes, end);
    bool is_cut = last && *last && g_utf8_get_char_validated(last, end - last) == (gunichar)-2;
    return is_cut ? (size_t)(last - bytes) : length;
}

#endif
