/*
 * Keeps each user within `user_mib`, counting the bytes that are still on their way. When a user is
 * short of space, the files of their workspaces' old jobs give way first.
 */
#ifndef SERVER_SPACE_CLAIMS_H
#define SERVER_SPACE_CLAIMS_H

#include "server/base/server.h"

#define SPACE_UNLIMITED (INT64_MAX / 2)

struct claim {
    int64_t user_id;            /* Whose space it takes. 0 is nobody's. */
    int64_t replaced_bytes;     /* What goes when the claim's bytes stay. */
    int64_t bytes;              /* -1 until it has grown. */
    int64_t disk_checked_bytes; /* How much had come when the disk was last looked at. */
};

int64_t claims_limit_bytes(const struct config *config);

/* A holder, such as a request, has one claim at most. It gets a copy of `first` if it has none. */
struct claim *claims_provide(const void *holder, struct claim first);
void claims_release(const void *holder);
/* Returns 1 if the claim now holds this many bytes, and 0 if they do not fit. */
int claims_grow(struct server *server, struct claim *claim, int64_t bytes, struct message *error);
int64_t claims_count_bytes(int64_t user_id);

/*
 * Lets files give way until the wanted bytes fit, or no more can. Gives the bytes that the user may
 * then store, which can be negative.
 */
int claims_make_space(struct server *server, int64_t user_id, int64_t wanted_bytes,
                      int64_t *left_bytes, struct message *error);

#endif
