/*
 * The table of jobs. A job is read as a document, which is what the API shows, or as a record,
 * which is what the server needs: {id, user_id, state, asked, upload_hash, view_key, log_hash,
 * artifacts_hash, upload_removed, artifacts_removed, lease_id}.
 */
#ifndef SERVER_STORE_JOBS_H
#define SERVER_STORE_JOBS_H

#include "server/store/db.h"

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
    const cJSON *asked;
    const char *upload_hash;
    const char *idempotency_key; /* May be NULL. */
    const char *backend;         /* NULL if any will do. */
    enum priority priority;
    int64_t arrived_ms;   /* 0 for a job that no request carried, which is made now. */
    int64_t upload_bytes; /* What counts towards the user's space. queue_submit fills it in. */
};

struct job_filter {
    int64_t user_id;
    const char *problem; /* NULL is any. */
    const char *state;   /* Likewise. */
};

/* Returns the record. */
cJSON *jobs_add(struct db *db, const struct new_job *job, struct message *error);
/* These give a record, or NULL if there is none. */
int jobs_find(struct db *db, const char *id, cJSON **record, struct message *error);
int jobs_find_by_key(struct db *db, int64_t user_id, const char *idempotency_key, cJSON **record,
                     struct message *error);
/* Takes a record or a document. */
bool jobs_is_finished(const cJSON *job);

/* A summary is a document without its report. */
cJSON *jobs_summary(struct db *db, const char *id, struct message *error);
/* The report's lists stay printed, since most readers only pass them on. */
cJSON *jobs_document(struct db *db, const char *id, struct message *error);
/* Gives {tiled, launched}, each 1 or 0: how far a finished job got. */
int jobs_read_reach(struct db *db, const char *id, cJSON **reach, struct message *error);
/* Returns summaries, newest first. `before_id` may be NULL. */
cJSON *jobs_list(struct db *db, struct job_filter filter, const char *before_id, int limit,
                 struct message *error);
/* Returns records. */
cJSON *jobs_list_unfinished(struct db *db, struct job_filter filter, struct message *error);
/* Returns each {exam, user_id} at which one of these {id} is an attempt. */
cJSON *jobs_list_candidates(struct db *db, const cJSON *jobs, struct message *error);
/* Returns {problem, job, verdict, score} of the best job for each problem, practice aside. */
cJSON *jobs_list_best(struct db *db, int64_t user_id, struct message *error);
int64_t jobs_count_unfinished(struct db *db, int64_t user_id, struct message *error);
/* Returns rows of {name, count}. */
cJSON *jobs_count_by_state(struct db *db, struct message *error);

/*
 * What decides turns. The first two read queued jobs as {id, number, user_id, priority, backend,
 * soc, toolkit, asked}. A standing is {running, spare_us, use_us, use_ms}, where `spare_us` is the
 * card time that the running jobs cannot need, or null if no job has to wait for any.
 */
cJSON *jobs_list_queued(struct db *db, int64_t after_number, int limit, struct message *error);
int jobs_find_queued(struct db *db, const char *id, cJSON **job, struct message *error);
int jobs_standing(struct db *db, int64_t user_id, cJSON **standing, struct message *error);

/* The steps of a job's life. server/jobs/queue.c takes them. */
int jobs_start(struct db *db, const char *id, const cJSON *offer, struct message *error);
int jobs_assign(struct db *db, const char *id, const cJSON *assignment, struct message *error);
int jobs_set_artifacts(struct db *db, const char *id, const char *hash, int64_t bytes,
                       struct message *error);
int jobs_request_cancel(struct db *db, const char *id, struct message *error);
int jobs_requeue(struct db *db, const char *id, enum job_return why, struct message *error);
int jobs_finish(struct db *db, const char *id, const cJSON *result, const char *log_hash,
                struct message *error);
/* Adds to the notes of a finished job. */
int jobs_add_note(struct db *db, const char *id, const struct message *note, struct message *error);

/* For a copy of the database, which no worker will report to. */
int jobs_requeue_running(struct db *db, struct message *error);

#endif
