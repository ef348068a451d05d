/* Which pool to use, and as whom: from the environment, or else from what `login` saved. */
#ifndef CLIENT_CREDENTIALS_H
#define CLIENT_CREDENTIALS_H

#include "common/message.h"

typedef struct credentials {
    char *server;
    char *token;
} Credentials;

int credentials_load(struct credentials *credentials, struct message *error);
/* Only the user can read the file. */
int credentials_save(const struct credentials *credentials, struct message *error);
void credentials_clear(struct credentials *credentials);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Credentials, credentials_clear)

/* Returns an environment variable without white space around it, for g_free, or NULL if empty. */
char *credentials_variable(const char *name);

#endif
