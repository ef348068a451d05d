/* What a job's document says about exams. */
#ifndef SERVER_EXAMS_REPORT_H
#define SERVER_EXAMS_REPORT_H

#include "common/protocol/job.h"
#include "server/store/db.h"

/* Adds its attempts. It gets demands only if it has finished and is at an exam. */
int report_add_exams(struct db *db, struct job_document *job, struct message *error);
/* Fails, and says why, if cancelling the job would use an attempt. */
int report_check_free_cancel(const struct job_document *job, struct message *error);

#endif
