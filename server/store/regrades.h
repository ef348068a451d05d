/* Regrades, and the pairs of old and new jobs that make them up. */
#ifndef SERVER_STORE_REGRADES_H
#define SERVER_STORE_REGRADES_H

#include "common/protocol/exams/regrade.h"
#include "server/store/candidate.h"
#include "server/store/jobs.h"

#define DECLARATIONS "server/store/regrades.def"
#include "common/record/declare.h"

/* Returns the id. */
int64_t regrades_add(struct db *db, const struct regrade_request *asked, struct message *error);
/* Returns the id of the exam's regrade that is neither applied nor dropped, or 0. */
int64_t regrades_find_open(struct db *db, const char *exam_id, struct message *error);
/* Gives NULL if there is none. Only one that was applied comes with its changes. */
int regrades_find(struct db *db, int64_t id, struct regrade **regrade, struct message *error);
/* `exam_id` may be NULL. */
int regrades_list(struct db *db, const char *exam_id, struct regrade_summary_list *regrades,
                  struct message *error);
/* Returns a number that differs once any regrade is decided, or any problem has a new version. */
int64_t regrades_count_decisions(struct db *db, struct message *error);
/* `changes` is JSON in print, or NULL. */
int regrades_close(struct db *db, int64_t id, enum regrade_state outcome, const char *changes,
                   struct message *error);
int regrades_mark_undone(struct db *db, int64_t id, struct message *error);

int regrades_list_originals(struct db *db, int64_t id, struct candidate candidate,
                            struct original_job_list *jobs, struct message *error);
int regrades_add_pair(struct db *db, int64_t id, const char *old_job, const char *new_job,
                      struct message *error);
int regrades_note_skipped(struct db *db, int64_t id, struct message *error);
/* Lists the ids, users and leases of the unfinished replays for a range of learners. */
int regrades_list_unfinished(struct db *db, int64_t id, int64_t first_user_id, int64_t last_user_id,
                             struct stored_job_list *jobs, struct message *error);

/* Lists the attempts whose verdict or score would change by applying it, or by undoing it. */
int regrades_list_changes(struct db *db, int64_t id, bool is_applying,
                          struct attempt_change_list *changes, struct message *error);
int regrades_exchange_results(struct db *db, int64_t id, struct candidate candidate,
                              bool is_applying, struct message *error);
/* These list who has an old job as an attempt, at any exam: of all, and of one candidate's. */
int regrades_list_candidates(struct db *db, int64_t id, struct candidate_list *candidates,
                             struct message *error);
int regrades_list_entries(struct db *db, int64_t id, struct candidate candidate,
                          struct candidate_list *entries, struct message *error);

#endif
