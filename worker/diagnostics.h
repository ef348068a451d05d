/*
 * Reads a build's output as g++, clang and the linkers write it. An error inside a template or
 * macro of the toolkit is moved to the learner's line that used it.
 */
#ifndef WORKER_DIAGNOSTICS_H
#define WORKER_DIAGNOSTICS_H

#include <glib.h>
#include <stdbool.h>

#include "common/message.h"
#include "worker/sources.h"

/* Matches the bytes of one Chinese character. */
#define DIAGNOSTIC_HAN_PATTERN "[\\xe4-\\xe9][\\x80-\\xbf]{2}"

struct diagnostic {
    bool is_error;
    const struct source *source; /* NULL when no line of the learner's led to it. */
    int line;                    /* 0 when only the file is known. */
    char *text;
    char *chinese; /* NULL unless a note translated the text. */
};

/* Returns an array of `struct diagnostic` without repeats: errors, and the learner's warnings. */
GPtrArray *diagnostics_parse(const char *output, const GPtrArray *sources);

/* Returns the name or header that the text says is unknown, for g_free, or NULL. */
char *diagnostic_unknown_name(const struct diagnostic *diagnostic);
/* The same for what the model's compiler says that it lacks. */
char *diagnostic_unsupported_name(const struct diagnostic *diagnostic);
/* Gives the compiler's words, with the Chinese for the errors that learners meet most. */
void diagnostic_message(const struct diagnostic *diagnostic, struct message *message);

#endif
