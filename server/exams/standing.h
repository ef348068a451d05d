/* How one learner stands in one exam. */
#ifndef SERVER_EXAMS_STANDING_H
#define SERVER_EXAMS_STANDING_H

#include "common/protocol/exams/exam.h"
#include "server/store/candidate.h"

/* Scores and pass marks are cut to hundredths. Rounding up could show the mark beside a fail. */
double standing_cut_score(double score);
struct standing *standing_read(struct db *db, struct candidate candidate, struct message *error);

#endif
