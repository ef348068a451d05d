/* Saves what a command has fetched in the file that --output names. */
#ifndef CLIENT_OUTPUT_H
#define CLIENT_OUTPUT_H

#include "client/invocation.h"

/* Only the user can read a new file. A failure is a usage error. */
int output_save(const char *path, const char *text, struct message *error);

#endif
