/* Which pool to use, and as whom: from the environment, or else from what `login` saved. */
#ifndef CLIENT_POOL_CREDENTIALS_H
#define CLIENT_POOL_CREDENTIALS_H

#include "common/message.h"

typedef struct credentials {
    char *server;
    char *token;
    char *ca_file;   /* NULL trusts the system's authorities. */
    bool is_sign_in; /* The token was made for this login alone. */
} Credentials;

int credentials_load(struct credentials *credentials, struct message *error);
/* Only the user can read the file. */
int credentials_save(const struct credentials *credentials, struct message *error);
int credentials_forget(struct message *error);
void credentials_clear(struct credentials *credentials);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Credentials, credentials_clear)

/* These fill in what is missing from NPUCTL_SERVER, NPUCTL_TOKEN and NPUCTL_CA_FILE, or the login.
 */
void credentials_fill_from_environment(struct credentials *credentials);
int credentials_fill_from_login(struct credentials *credentials, struct message *error);

#endif
