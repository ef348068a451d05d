/* Reads what a project's own scripts print. Many of them exit 0 whatever happened. */
#ifndef WORKER_COMMANDS_SCRIPT_OUTPUT_H
#define WORKER_COMMANDS_SCRIPT_OUTPUT_H

#include <stdbool.h>

#include "common/message.h"

/* The ways in which the vendor's samples, and the tests copied from them, report success. */
#define SCRIPT_OUTPUT_PASS_PATTERN                                                                 \
    "(?i)\\b(test|verification|verify result):? pass(ed)?\\b|passed the precision|"                \
    "\\[  PASSED  \\] [1-9]"

bool script_output_has_pass(const char *output);
/* Returns the first line that reports wrong values, for g_free, or NULL. */
char *script_output_failure(const char *output);
/* These tell whether it shows a Python module to be missing, or a vendor's tool or the network. */
bool script_output_explain_module(const char *output, struct message *message);
bool script_output_explain_lack(const char *output, struct message *message);
/* Tells whether it shows that one of the model's compilers crashed. */
bool script_output_explain_toolkit_fault(const char *output, struct message *message);

#endif
