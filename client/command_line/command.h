/*
 * What a command of npuctl is. Parsing and help both follow from its description, so a new command
 * is one file in client/commands/ and one row in client/commands/lists/.
 */
#ifndef CLIENT_COMMAND_LINE_COMMAND_H
#define CLIENT_COMMAND_LINE_COMMAND_H

#include "client/terminal/terminal.h"
#include "common/record/record.h"

/* npuctl's exit statuses. */
enum status {
    STATUS_SUCCESS = 0,
    STATUS_JOB_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_REFUSED = 3,
};

/* A failure ends npuctl with STATUS_REFUSED, except for this one, which blames what was typed. */
#define FAIL_USAGE(error, english, chinese, ...)                                                   \
    (MESSAGE_SET(error, english, chinese, ##__VA_ARGS__), -STATUS_USAGE)

struct option {
    const char *name;       /* Without the dashes. */
    const char *value_name; /* NULL for a flag. */
    struct phrase help;
};

struct invocation;

struct command {
    const char *name;      /* One or more words. */
    const char *arguments; /* As help shows them: "PROBLEM [DIR]". */
    struct phrase summary;
    /* Both lists end in an empty row, and may be NULL. */
    const struct option *options;
    const struct option *shared_options;
    /* Each member that has a Chinese text, and none of these traits, is an option too. */
    const struct record_type *(*record_options)(void);
    unsigned unwanted_traits;
    /* Returns the exit status, or fails. */
    int (*run)(const struct invocation *invocation, struct message *error);
};

const char *command_option_name(const struct field *field);
/* Returns all the options that a command takes, as `const struct option *`. */
GPtrArray *command_options(const struct command *command);

#endif
