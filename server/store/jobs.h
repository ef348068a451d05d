/* The table of jobs. */
#ifndef SERVER_STORE_JOBS_H
#define SERVER_STORE_JOBS_H

#include "common/protocol/job.h"
#include "server/store/workers.h"

#define DECLARATIONS "server/store/jobs.def"
#include "common/record/declare.h"

/* No job of a class starts while one of a higher class could. */
enum priority {
    PRIORITY_BACKGROUND = -1,
    PRIORITY_NORMAL = 0,
    PRIORITY_EXAM = 1,
};

/* Why a job goes back to the queue. */
enum job_return {
    JOB_RETURN_RELEASED, /* The worker or the server is stopping, or the job waits for card time. */
    JOB_RETURN_ROUTED,   /* The worker lacks the job's target. */
    JOB_RETURN_LOST,     /* The worker died or fell silent. */
    JOB_RETURN_SICK_CHIP, /* The chip failed under it. */
};

struct new_job {
    int64_t user_id;
    const struct job_request *asked;
    const char *upload_hash;
    const char *idempotency_key; /* May be NULL. */
    enum backend_kind backend;   /* None if any will do. */
    enum priority priority;
    int64_t arrived_ms;   /* 0 for a job that no request carried, which is made now. */
    int64_t upload_bytes; /* What counts towards the user's space. queue_submit fills it in. */
};

struct job_filter {
    int64_t user_id;
    const char *problem;  /* NULL is any. */
    enum job_state state; /* None is any. */
};

struct stored_job *jobs_add(struct db *db, const struct new_job *job, struct message *error);
/* These give NULL if there is none. */
int jobs_find(struct db *db, const char *id, struct stored_job **job, struct message *error);
int jobs_find_by_key(struct db *db, int64_t user_id, const char *idempotency_key,
                     struct stored_job **job, struct message *error);
/* Returns what grades the job's upload again as it was graded, with its seed and its target. */
struct job_request *jobs_ask_for_replay(struct db *db, const char *id, struct message *error);

struct job_summary *jobs_summary(struct db *db, const char *id, struct message *error);
/* It says nothing yet of exams or of waiting. */
struct job_document *jobs_document(struct db *db, const char *id, struct message *error);
/* Lists the newest first. `before_id` may be NULL. */
int jobs_list(struct db *db, struct job_filter filter, const char *before_id, int limit,
              struct job_summary_list *jobs, struct message *error);
int jobs_list_unfinished(struct db *db, struct job_filter filter, struct stored_job_list *jobs,
                         struct message *error);
int64_t jobs_count_unfinished(struct db *db, int64_t user_id, struct message *error);

/* What decides turns. */
int jobs_list_queued(struct db *db, int64_t after_number, int limit, struct queued_job_list *jobs,
                     struct message *error);
int jobs_find_queued(struct db *db, const char *id, struct queued_job **job, struct message *error);
int jobs_find_load(struct db *db, int64_t user_id, struct user_load **load, struct message *error);

/* The steps of a job's life. server/jobs/queue.c takes them. */
int jobs_start(struct db *db, const char *id, const struct offer *offer, struct message *error);
int jobs_assign(struct db *db, const char *id, const struct assignment *assignment,
                struct message *error);
int jobs_set_artifacts(struct db *db, const char *id, const char *hash, int64_t bytes,
                       struct message *error);
int jobs_request_cancel(struct db *db, const char *id, struct message *error);
int jobs_requeue(struct db *db, const char *id, enum job_return why, struct message *error);
int jobs_finish(struct db *db, const char *id, const struct job_result *result,
                const char *log_hash, struct message *error);
/* Adds to the notes of a finished job. */
int jobs_add_note(struct db *db, const char *id, const struct message *text, struct message *error);

/* For a copy of the database, which no worker will report to. */
int jobs_requeue_running(struct db *db, struct message *error);

#endif
