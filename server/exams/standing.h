/* How one learner stands in one exam. */
#ifndef SERVER_EXAMS_STANDING_H
#define SERVER_EXAMS_STANDING_H

#include "server/store/attempts.h"

/* Scores and pass marks are cut to hundredths. Rounding up could show the mark beside a fail. */
double standing_cut_score(double score);
/* Returns the API's Standing. Its score is the mean of the problems' best, and a revocation fails
 * it. */
cJSON *standing_describe(struct db *db, struct candidate candidate, struct message *error);
/* Returns the standings of the group's members, and of all who have attempted the exam. */
cJSON *standing_list(struct db *db, const char *exam_id, struct message *error);

#endif
