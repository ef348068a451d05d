/* Turns a request with an upload into a job, for the API and the form alike. */
#ifndef SERVER_API_SUBMISSION_H
#define SERVER_API_SUBMISSION_H

#include "server/http/request.h"
#include "server/store/jobs.h"

/* The workspace that a job starts from or fills. It is all zeros for a plain upload. */
struct origin {
    const char *workspace;
    const char *problem; /* The workspace's own. */
    bool is_import;
    const char *new_name; /* The import makes the workspace. */
};

/* These refuse what can be refused before the upload has arrived. */
int submission_admit(struct request *request, struct message *error);
int submission_admit_from(struct request *request, struct origin origin, struct message *error);
/* Gives the job, or NULL if the handler must return and wait for the disk. */
int submission_accept(struct request *request, struct origin origin, struct stored_job **job,
                      struct message *error);
/* Refuses a user who has no card time left, or too many unfinished jobs. */
int submission_check_allowance(struct request *request, struct message *error);
/* The second alone, for a job that is free. */
int submission_check_queue_place(struct request *request, struct message *error);

#endif
