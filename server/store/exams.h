/* Exams and their extensions. An exam is read and written as the API shows it. */
#ifndef SERVER_STORE_EXAMS_H
#define SERVER_STORE_EXAMS_H

#include "server/schedule/offer.h"
#include "server/store/attempts.h"

/* SQL for where a time lies in the window of a row of `exams` or `own_exams`. */
#define EXAM_STATE_AT(time)                                                                        \
    "CASE WHEN " time " < opens_ms THEN 'upcoming' WHEN " time " > closes_ms THEN 'closed'"        \
    " ELSE 'open' END"
/* SQL that is true if that row's exam has the problem, or if the problem is not known yet. */
#define EXAM_MAY_HAVE(problem)                                                                     \
    "EXISTS (SELECT 1 FROM json_each(problems) WHERE value = coalesce(" problem ", value))"

/* A graded job, as far as it is known. */
struct entrant {
    const char *id; /* NULL before it is stored. */
    int64_t user_id;
    const char *problem; /* May be NULL. */
    struct target target;
    int64_t arrived_ms;
};

/* A viewer sees the exams that they may take or have attempted. The viewer 0 sees all. */
cJSON *exams_list(struct db *db, int64_t viewer_id, struct message *error);
/* Gives NULL if there is none. */
int exams_find(struct db *db, const char *id, int64_t viewer_id, cJSON **exam,
               struct message *error);
/* Adds or replaces it. Its group exists. */
int exams_put(struct db *db, const cJSON *exam, struct message *error);
/* Returns 1 if a job has counted for it, or a regrade of it is open or can be undone. */
int64_t exams_has_results(struct db *db, const char *id, struct message *error);
int exams_remove(struct db *db, const char *id, struct message *error);

/* An extension is {closes_at, extra_attempts}. Everybody has one, which at first gives nothing. */
int exams_find_extension(struct db *db, struct candidate candidate, cJSON **extension,
                         struct message *error);
int exams_extend(struct db *db, struct candidate candidate, const cJSON *extension,
                 struct message *error);

/* Returns the {id, title, title_zh} of the group's exams that have not closed. */
cJSON *exams_list_of_group(struct db *db, const char *group, struct message *error);
/* Returns the {user_id} of the group's members and of all who have attempted it, as in a roster. */
cJSON *exams_list_learners(struct db *db, const char *id, struct message *error);
/* Gives the part of the API's Standing that does not follow from attempts. */
int exams_find_own_terms(struct db *db, struct candidate candidate, cJSON **terms,
                         struct message *error);
/*
 * Returns {id, backend, soc, closes_ms, state, attempt_limit, allowed, order_ms, job_number} of
 * each exam that the job is or would be entered for, the one that closes first at the front.
 * `state` is that at the job's arrival.
 */
cJSON *exams_list_own(struct db *db, const struct entrant *job, struct message *error);
/* Returns the {soc} of each exam on this problem that was open to the job, likewise ordered. */
cJSON *exams_list_socs(struct db *db, const char *job_id, const char *problem,
                       struct message *error);

#endif
