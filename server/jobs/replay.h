/* Grades an upload again as it was graded before. */
#ifndef SERVER_JOBS_REPLAY_H
#define SERVER_JOBS_REPLAY_H

#include "server/store/db.h"

/*
 * Returns what the job asked for, with "replay_of" and with the problem, problem_version, seed,
 * backend, soc and toolkit that it got. "seed" is absent if it never came as far as a problem.
 */
cJSON *replay_asked(struct db *db, const char *id, struct message *error);

#endif
