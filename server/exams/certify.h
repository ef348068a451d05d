/* Keeps a learner's certificates true to their standing. */
#ifndef SERVER_EXAMS_CERTIFY_H
#define SERVER_EXAMS_CERTIFY_H

#include "server/store/candidate.h"

/*
 * Withdraws what is no longer true, and makes valid what is true again. Issues a certificate for a
 * pass, a better score or a corrected name, unless a revocation stands. The caller holds the
 * transaction that changed the standing.
 */
int certify(struct db *db, struct candidate candidate, struct message *error);
/* Follows a change of the user's name or student number, in the caller's transaction. */
int certify_holder(struct db *db, int64_t user_id, struct message *error);

#endif
