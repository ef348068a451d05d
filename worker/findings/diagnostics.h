/*
 * Reads a build's output as g++, clang and the linkers write it. An error inside a template or
 * macro of the toolkit is moved to the learner's line that used it.
 */
#ifndef WORKER_FINDINGS_DIAGNOSTICS_H
#define WORKER_FINDINGS_DIAGNOSTICS_H

#include <glib.h>
#include <stdbool.h>

#include "common/message.h"
#include "worker/source/sources.h"

/* Matches the bytes of one Chinese character. */
#define DIAGNOSTIC_HAN_PATTERN "[\\xe4-\\xe9][\\x80-\\xbf]{2}"
/* How npu-cc starts an error about what the model lacks. */
#define DIAGNOSTIC_UNSUPPORTED "the CPU model does not support "

struct diagnostic {
    bool is_error;
    const struct source *source; /* NULL when no line of the learner's led to it. */
    int line;                    /* 0 when only the file is known. */
    int column;
    char *text;
    char *notes;   /* The first notes on an error, one a line. */
    char *code;    /* The learner's line, or an empty text. */
    char *chinese; /* NULL unless a note translated the text. */
};

/* Returns an array of `struct diagnostic` without repeats: errors, and the learner's warnings. */
GPtrArray *diagnostics_parse(const char *output, const GPtrArray *sources);

/* Gives the compiler's words. The errors that learners meet most get Chinese, and their usual fix.
 */
void diagnostic_message(const struct diagnostic *diagnostic, struct message *message);

#endif
