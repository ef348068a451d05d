/*
 * Puts requests in the audit log. The entry is on disk before the act, so no act goes unrecorded,
 * and gets its status afterwards.
 */
#ifndef SERVER_ACCESS_AUDIT_TRAIL_H
#define SERVER_ACCESS_AUDIT_TRAIL_H

#include "server/http/request.h"

/* Tells whether every use of the route is recorded: it changes something, and is for staff only. */
bool audit_trail_covers(const struct route *route);
/* A handler of another route calls this before it acts as staff. It may be called again. */
int audit_trail_begin(struct request *request, struct message *error);
/* Does nothing for a request that has no entry. */
void audit_trail_end(struct request *request);

#endif
