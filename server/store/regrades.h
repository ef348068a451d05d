/* Regrades, read as the API shows them, and the pairs of old and new jobs that make them up. */
#ifndef SERVER_STORE_REGRADES_H
#define SERVER_STORE_REGRADES_H

#include "server/store/attempts.h"

/* Returns the id. A NULL problem is all of the exam's. */
int64_t regrades_add(struct db *db, const char *exam_id, const char *problem,
                     struct message *error);
/* Returns the id of the exam's regrade that is neither applied nor dropped, or 0. */
int64_t regrades_find_open(struct db *db, const char *exam_id, struct message *error);
/* Gives NULL if there is none. */
int regrades_find(struct db *db, int64_t id, cJSON **regrade, struct message *error);
/* `exam_id` may be NULL. */
cJSON *regrades_list(struct db *db, const char *exam_id, struct message *error);
/* Returns a number that differs once any regrade is decided, or any problem has a new version. */
int64_t regrades_count_decisions(struct db *db, struct message *error);
/* `changes` is JSON in print, or NULL. */
int regrades_close(struct db *db, int64_t id, const char *outcome, const char *changes,
                   struct message *error);
int regrades_mark_undone(struct db *db, int64_t id, struct message *error);

/* Returns the {id, upload_hash, upload_removed, stopped_by} of the candidate's jobs to repeat. */
cJSON *regrades_list_originals(struct db *db, int64_t id, struct candidate candidate,
                               struct message *error);
int regrades_add_pair(struct db *db, int64_t id, const char *old_job, const char *new_job,
                      struct message *error);
int regrades_note_skipped(struct db *db, int64_t id, struct message *error);
/* Returns the {id, user_id, lease_id} of the unfinished replays for rows of {user_id}. */
cJSON *regrades_list_unfinished(struct db *db, int64_t id, const cJSON *learners,
                                struct message *error);

/* These return the lists of the API's Regrade. */
cJSON *regrades_list_failures(struct db *db, int64_t id, struct message *error);
cJSON *regrades_list_outdated(struct db *db, int64_t id, struct message *error);
/* Returns the attempts whose verdict or score would change by applying it, or by undoing it. */
cJSON *regrades_list_changes(struct db *db, int64_t id, bool is_applying, struct message *error);

int regrades_exchange_results(struct db *db, int64_t id, struct candidate candidate,
                              bool is_applying, struct message *error);
/* These return the {exam, user_id} of the attempts that old jobs are, at any exam. */
cJSON *regrades_list_candidates(struct db *db, int64_t id, struct message *error);
cJSON *regrades_list_entries(struct db *db, int64_t id, struct candidate candidate,
                             struct message *error);

#endif
