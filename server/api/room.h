/*
 * Keeps what users store within the disk, and each user within `user_mib`.
 *
 * A request takes room for its bytes before they are written, and holds it until it ends. When a
 * user is short of room, the files of their workspaces' old jobs give way first.
 */
#ifndef SERVER_API_ROOM_H
#define SERVER_API_ROOM_H

#include "server/http/request.h"

#define ROOM_UNLIMITED (INT64_MAX / 2)

struct room_terms {
    int64_t user_id;        /* Whose space it takes. 0 is nobody's. */
    int64_t replaced_bytes; /* What goes when the request's bytes stay. */
};

int64_t room_limit_bytes(const struct config *config);

/* Without this, a request takes its sender's space, unless that is a worker. */
void room_set_terms(struct request *request, struct room_terms terms);
/* For a request that repeats an earlier one, and so stores nothing new. */
void room_note_repeat(struct request *request);
/* Refuses unless `bytes` in all fit, or the body's declared length if that is more. */
int room_take(struct request *request, int64_t bytes, struct message *error);
/* The same for the disk alone. */
int room_check_disk(struct request *request, int64_t bytes, struct message *error);
/* For when a row counts the bytes. */
void room_release(struct request *request);

/*
 * Lets files give way until the wanted bytes fit, or no more can. Gives the bytes that the user may
 * then store, which can be negative.
 */
int room_make(struct server *server, int64_t user_id, int64_t wanted_bytes, int64_t *left_bytes,
              struct message *error);

#endif
