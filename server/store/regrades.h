/* Regrades, read as the API shows them, and the pairs of old and new jobs that make them up. */
#ifndef SERVER_STORE_REGRADES_H
#define SERVER_STORE_REGRADES_H

#include "server/store/db.h"

/* Returns the id. A NULL problem is all of the exam's. */
int64_t regrades_add(struct db *db, const char *exam_id, const char *problem,
                     struct message *error);
/* Returns the id of the exam's regrade that is neither applied nor dropped, or 0. */
int64_t regrades_find_open(struct db *db, const char *exam_id, struct message *error);
/* Gives NULL if there is none. */
int regrades_find(struct db *db, int64_t id, cJSON **regrade, struct message *error);
/* `exam_id` may be NULL. */
cJSON *regrades_list(struct db *db, const char *exam_id, struct message *error);
/* `changes` may be NULL. */
int regrades_close(struct db *db, int64_t id, const char *outcome, const cJSON *changes,
                   struct message *error);

/* Returns the {id, upload_hash, stopped_by} of the jobs to repeat. */
cJSON *regrades_list_originals(struct db *db, int64_t id, struct message *error);
int regrades_add_pair(struct db *db, int64_t id, const char *old_job, const char *new_job,
                      struct message *error);
/* Returns the {id, user_id, lease_id} of the new jobs that have not finished. */
cJSON *regrades_list_unfinished(struct db *db, int64_t id, struct message *error);

/* Returns the attempts whose verdict or score the new results would change. */
cJSON *regrades_list_changes(struct db *db, int64_t id, struct message *error);
/* Writes the new results over the old jobs'. */
int regrades_take_results(struct db *db, int64_t id, struct message *error);
/* Returns the {exam, user_id} of all attempts that the old jobs are, at any exam. */
cJSON *regrades_list_candidates(struct db *db, int64_t id, struct message *error);

#endif
