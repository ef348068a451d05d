/* A command line, parsed against the table of commands. */
#ifndef CLIENT_COMMAND_LINE_INVOCATION_H
#define CLIENT_COMMAND_LINE_INVOCATION_H

#include "client/command_line/command.h"

typedef struct invocation {
    const struct command *command; /* NULL if the words name none. */
    GStrv arguments;               /* What follows the command's name, or all the words. */
    GHashTable *options;
    bool wants_json;
    bool wants_help;
} Invocation;

/* `words` follow the program's name. `wants_json` is set even when parsing fails. */
int invocation_parse(struct invocation *invocation, char **words, struct message *error);
void invocation_clear(struct invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

/* Returns the option's value, "" for a flag, or NULL if it was not given. */
const char *invocation_option(const struct invocation *invocation, const char *name);
/* Leaves `value` alone if the option was not given. */
int invocation_positive_number(const struct invocation *invocation, const char *name, double *value,
                               struct message *error);
/* Prints the document if --json was given, and otherwise lets `print` word it. */
void invocation_print(const struct invocation *invocation, const cJSON *document,
                      void (*print)(const cJSON *document));

#endif
