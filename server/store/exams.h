/* Exams and their extensions. */
#ifndef SERVER_STORE_EXAMS_H
#define SERVER_STORE_EXAMS_H

#include "common/protocol/exams/exam.h"
#include "server/store/candidate.h"

/* SQL for where a time lies in the window of a row of `exams` or `own_exams`. */
#define EXAM_STATE_AT(time)                                                                        \
    "CASE WHEN " time " < opens_ms THEN 'upcoming' WHEN " time " > closes_ms THEN 'closed'"        \
    " ELSE 'open' END"
/* SQL that is true if that row's exam has the problem, or if the problem is not known yet. */
#define EXAM_MAY_HAVE(problem)                                                                     \
    "EXISTS (SELECT 1 FROM json_each(problems) WHERE value = coalesce(" problem ", value))"

/* A viewer sees the exams that they may take or have attempted. The viewer 0 sees all. */
int exams_list(struct db *db, int64_t viewer_id, struct exam_list *exams, struct message *error);
/* Gives NULL if there is none. */
int exams_find(struct db *db, const char *id, int64_t viewer_id, struct exam **exam,
               struct message *error);
/* Adds or replaces it. Its group exists. */
int exams_put(struct db *db, const struct exam_terms *terms, struct message *error);
/* Returns 1 if a job has counted for it, or a regrade of it is open or can be undone. */
int64_t exams_has_results(struct db *db, const char *id, struct message *error);
int exams_remove(struct db *db, const char *id, struct message *error);

/* Everybody has an extension, which at first gives nothing. */
int exams_find_extension(struct db *db, struct candidate candidate, struct extension **extension,
                         struct message *error);
int exams_extend(struct db *db, struct candidate candidate, const struct extension *extension,
                 struct message *error);

/* Lists the group's members and all who have attempted it, as in a roster. */
int exams_list_learners(struct db *db, const char *id, struct candidate_list *learners,
                        struct message *error);
/* Gives the part of a standing that does not follow from attempts. */
int exams_find_own_terms(struct db *db, struct candidate candidate, struct standing **standing,
                         struct message *error);
/* Lists the chip of each exam on this problem that was open to the job, by their closing times. */
int exams_list_socs(struct db *db, const char *job_id, const char *problem, struct text_list *socs,
                    struct message *error);

#endif
