/*
 * What jobs of every kind have: an owner, a scratch folder with the upload in project/, a log and a
 * result. Two stages may run at once, so every job_ function is safe to call from either thread.
 */
#ifndef WORKER_JOB_JOB_H
#define WORKER_JOB_JOB_H

#include <sys/types.h>

#include "worker/backend/backend.h"
#include "worker/job/owner.h"

struct job {
    const struct backend *backend;
    const struct toolkit *toolkit;
    const struct job_owner *owner;
    const struct job_request *request;
    int upload_fd;
    struct scratch *scratch;
    const char *project_folder; /* Where a graded project lay in its upload. NULL for the top. */

    /* Known once the job is routed, which follows the unpack stage. */
    struct assignment *assignment;
    const struct soc *soc;
    bool has_left; /* Its owner has sent it elsewhere, or ended it, so it gets no result here. */

    struct device *device; /* While the stage that takes one runs. */
    struct time_budget device_time;

    GMutex lock; /* For all that follows. */
    struct job_result *result;
    size_t log_bytes;
};

/* Holds the job's lock to the end of the scope. */
#define JOB_LOCK(job)                                                                              \
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&(job)->lock)

/* Words the message, and is the verdict, for `return VERDICT(...)`. */
#define VERDICT(verdict, message, ...) (MESSAGE_SET(message, __VA_ARGS__), verdict)

/*
 * Gives the verdict for a call that failed, and rewords its error as the reason: `cancelled` if the
 * owner has asked for that, and otherwise `system_error`.
 */
enum verdict job_explain_failure(const struct job *job, struct message *message);
/* The same, for a fault of ours that is worded here. */
#define JOB_BLAME_US(job, message, ...)                                                            \
    (message_set_english(message, __VA_ARGS__), job_explain_failure(job, message))
/* Sets the job's verdict, unless it has one or this is VERDICT_NONE. */
void job_conclude(struct job *job, enum verdict verdict, const struct message *message);

/* Fails if the sandbox does, or if the job is cancelled. */
int job_run(struct job *job, struct program program, struct program_end *end,
            struct message *error);
/* Copies the first `length` bytes of an open file to a new one in the job's scratch folder. */
int job_copy_file(struct job *job, int fd, off_t length, const char *relative,
                  struct message *error);

/* The log is capped: what comes after the cap is dropped, with a line that says so. */
void job_log(struct job *job, const char *bytes, size_t length);
void job_add_note(struct job *job, const struct message *note);
/* The note is these words and then the cause, each in its language. */
void job_note_failure(struct job *job, const char *english, const char *chinese,
                      const struct message *cause);
void job_add_notes(struct job *job, struct note_list notes);
/* Takes ownership of the finding. */
void job_add_finding(struct job *job, struct finding *finding);

#endif
