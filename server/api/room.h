/*
 * Keeps what requests store within the disk and their users' space. A request takes room for its
 * bytes before they are written, and holds it until it ends.
 */
#ifndef SERVER_API_ROOM_H
#define SERVER_API_ROOM_H

#include "server/http/request.h"

/* Without this, a request takes its sender's space, unless that is a worker. */
void room_set_terms(struct request *request, int64_t user_id, int64_t replaced_bytes);
/* For a request that repeats an earlier one, and so stores nothing new. */
void room_note_repeat(struct request *request);
/* Refuses unless `bytes` in all fit, or the body's declared length if that is more. */
int room_take(struct request *request, int64_t bytes, struct message *error);
/* The same for the disk alone. */
int room_check_disk(struct request *request, int64_t bytes, struct message *error);
/* For when a row counts the bytes. */
void room_release(struct request *request);

#endif
