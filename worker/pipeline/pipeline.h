/* Takes one job from its upload to its result. The pool's slots and `npuctl --local` share it. */
#ifndef WORKER_PIPELINE_PIPELINE_H
#define WORKER_PIPELINE_PIPELINE_H

#include <cjson/cJSON.h>
#include <stddef.h>

#include "common/message.h"
#include "worker/backend/backend.h"

/* A backend with its sandbox host. One is shared by the threads of all slots. */
struct pipeline;

struct pipeline *pipeline_open(const struct backend_options *options, struct message *error);
void pipeline_close(struct pipeline *pipeline);
/* Keeps a file from jobs even if it lies among the system's. Call it before the first job. */
void pipeline_hide(struct pipeline *pipeline, const char *path);
const struct backend *pipeline_backend(const struct pipeline *pipeline);
/* Returns what the backend can run now, as backend_offer does. Any slot may call it. */
cJSON *pipeline_offer(const struct pipeline *pipeline);
/* Gives projects' own scripts a venv or conda environment, in place of the system's Python. */
int pipeline_use_python(struct pipeline *pipeline, const char *folder, struct message *error);

/* Whoever started the job. The pipeline never makes two of these calls at once. */
struct job_owner {
    void *context;
    /* Becomes readable when the job should stop. */
    int cancel_fd;
    /* Gets the job's whole `stages` array each time that a stage starts or ends. */
    void (*on_stages)(void *context, const cJSON *stages);
    void (*on_log)(void *context, const char *bytes, size_t length);
    /*
     * Gets what the upload holds, {"operators": [...], "socs": [...]}, and returns the assignment,
     * {"problem", "seed", "soc", "time_limit_s"}. NULL means that the job does not go on here.
     */
    cJSON *(*route)(void *context, const cJSON *found);
    /*
     * Comes before the stage that holds a device, and returns the seconds for which it may. 0 means
     * that the job does not go on here. An owner that charges nothing leaves it NULL.
     */
    double (*take_device)(void *context);
    /* Gets a tar.gz of the files that a job's own commands wrote. NULL if nobody wants them. */
    int (*keep_artifacts)(void *context, int archive_fd, struct message *error);
};

/* Returns the result, whose verdict also covers our own faults, or NULL if the job left. */
cJSON *pipeline_run(struct pipeline *pipeline, const cJSON *job, int upload_fd,
                    const struct job_owner *owner);
/* Returns the CPU model's: for a backend with cards, the one that prechecks use. */
struct pipeline *pipeline_model(struct pipeline *pipeline);

#endif
