/* Searches C++ source text. Sources need not be UTF-8, so patterns match bytes. */
#ifndef WORKER_SOURCE_CODE_H
#define WORKER_SOURCE_CODE_H

#include <glib.h>

/* Captures the name of an operator that host code registers. */
#define CODE_OPERATOR_PATTERN "\\bOP_ADD\\s*\\(\\s*(?:\\w+::)*(\\w{1,128})\\s*[,)]"

/* The text must outlive the result, which stands at the first match if there is one. */
GMatchInfo *code_search(const char *pattern, const char *text);
/* Returns a copy, for g_free, whose comments are spaces. Offsets stay those of the source. */
char *code_without_comments(const char *text);

#endif
