/* Saves what a command has fetched in the file that --output names. */
#ifndef CLIENT_COMMAND_LINE_OUTPUT_H
#define CLIENT_COMMAND_LINE_OUTPUT_H

#include <sys/types.h>

#include "client/command_line/invocation.h"

/* The path is written, never replaced: it may be a device, a pipe or a link. A failure is a usage
 * error. */
int output_save_bytes(const char *path, GBytes *bytes, mode_t mode, struct message *error);
/* Only the user can read a new file. */
int output_save(const char *path, const char *text, struct message *error);

#endif
