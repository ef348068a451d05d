/*
 * Lets an act on exams be tried on a connection that cannot write, and so holds up nobody.
 *
 * Temporary copies hide the tables that such acts change, and the act's own code runs on those.
 * The connection must be in a transaction, so that it shows one moment.
 */
#ifndef SERVER_STORE_SKETCH_H
#define SERVER_STORE_SKETCH_H

#include "common/protocol/exams/change.h"
#include "server/store/candidate.h"

/* A regrade's id lets its results be exchanged too. Otherwise it is 0. */
int sketch_begin(struct db *db, int64_t regrade_id, struct message *error);
/* Counts what the sketch has done to the candidate's certificates. */
int sketch_count_certificates(struct db *db, struct candidate candidate,
                              struct certificate_counts **counts, struct message *error);
/* Shows the real tables again. */
int sketch_end(struct db *db, struct message *error);

#endif
