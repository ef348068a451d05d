/* The command line of `msprof`, `msprof op` and `msprof op simulator`. */
#ifndef MSPROF_OPTIONS_H
#define MSPROF_OPTIONS_H

#include "common/message.h"

struct options {
    bool by_operator, simulator;
    GStrv command;
    char *output;
    char *kernel_names; /* Prefixes or patterns, with `|` between them. */
    int launch_count, skipped_launches;
};

int options_parse(struct options *options, int argc, char **argv, struct message *error);
void options_clear(struct options *options);

#endif
