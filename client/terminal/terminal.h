/*
 * All of npuctl's output passes through here. Jobs choose much of it, so control characters are
 * spelled out rather than left for the terminal to obey.
 */
#ifndef CLIENT_TERMINAL_TERMINAL_H
#define CLIENT_TERMINAL_TERMINAL_H

#include <stdio.h>

#include "common/json.h"

/* Constant text, for tables. */
enum color {
    COLOR_RED = 31,
    COLOR_GREEN = 32,
    COLOR_YELLOW = 33,
};

/* Returns valid UTF-8, for g_free. Newlines and tabs stay, and carriage returns are dropped. */
char *terminal_escape(const char *bytes, size_t length);
/* The number of columns that escaped text takes. */
unsigned terminal_width(const char *text);
/* Tells whether a line of this stream can be coloured and redrawn. */
bool terminal_is_interactive(FILE *stream);

/* These escape what they print, and flush. */
void terminal_write(FILE *stream, const char *bytes, size_t length);
void terminal_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);
void terminal_print_colored(FILE *stream, enum color color, const char *text);
void terminal_print_json(const cJSON *document);
void terminal_erase_line(FILE *stream);

#endif
