/* Help, written from the table of commands. */
#ifndef CLIENT_COMMAND_LINE_HELP_H
#define CLIENT_COMMAND_LINE_HELP_H

#include "client/command_line/command.h"

void help_print_command(const struct command *command);
/* Tells whether some commands' names start with these words, such as "admin". "" is all of them. */
bool help_is_group(const struct command *const *commands, const char *words);
void help_print_group(const struct command *const *commands, FILE *stream, const char *words);

#endif
