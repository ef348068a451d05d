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

/* Fills in what is missing from NPUCTL_SERVER and NPUCTL_TOKEN. */
void credentials_fill_from_environment(struct credentials *credentials);

#endif
