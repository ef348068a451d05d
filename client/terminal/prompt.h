/* Reads answers, and the tokens and passwords that never stand on a command line. The texts are for
 * g_free. */
#ifndef CLIENT_TERMINAL_PROMPT_H
#define CLIENT_TERMINAL_PROMPT_H

#include "client/terminal/terminal.h"

/* Reads one line, without its end or a byte order mark. */
char *prompt_read_line(FILE *source);
/* Reads standard input. On a terminal it asks first, and hides what is typed. */
char *prompt_secret(const char *question);
/* On a terminal it asks twice, and fails if the two differ. */
char *prompt_new_password(struct message *error);
/* Asks on a terminal. A script is not asked, since its author has decided. */
bool prompt_agrees(const char *question);

#endif
