/* Reads what a project's own scripts print. Many of them exit 0 whatever happened. */
#ifndef WORKER_COMMANDS_SCRIPT_OUTPUT_H
#define WORKER_COMMANDS_SCRIPT_OUTPUT_H

#include <stdbool.h>

#include "common/message.h"

bool script_output_has_pass(const char *output);
/* Returns the first line that reports wrong values, for g_free, or NULL. */
char *script_output_failure(const char *output);
/* These tell whether it shows a Python module to be missing, or a vendor's tool or the network. */
bool script_output_explain_module(const char *output, struct message *message);
bool script_output_explain_lack(const char *output, struct message *message);
/* Tells whether it shows that one of the model's compilers crashed. */
bool script_output_explain_toolkit_fault(const char *output, struct message *message);

#endif
