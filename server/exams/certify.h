/* Keeps a learner's certificates true to their standing. */
#ifndef SERVER_EXAMS_CERTIFY_H
#define SERVER_EXAMS_CERTIFY_H

#include "server/server.h"
#include "server/store/attempts.h"

/*
 * Withdraws what is no longer true, and issues a certificate for a pass or a better score, unless a
 * revocation stands. The caller holds the transaction that changed the standing.
 */
int certify(struct server *server, struct candidate candidate, struct message *error);

#endif
