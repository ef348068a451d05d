/* What a job's document says about exams. */
#ifndef SERVER_EXAMS_REPORT_H
#define SERVER_EXAMS_REPORT_H

#include "server/store/db.h"

/* Adds "attempts", and "demands", which is empty unless the job has finished and is at an exam. */
int report_add_exams(struct db *db, cJSON *job, struct message *error);

#endif
