/*
 * What the stages of one job share. Two stages may run at once, so every job_ function is safe to
 * call from either thread.
 *
 * The scratch folder holds:
 *   project/               the learner's project, with op_host/ and op_kernel/ at its top
 *   sources/               what the build takes from it
 *   cases/N/input_I.bin    the inputs of case N
 *   tiling/N/              what the tiling function made of their shapes
 *   out/N/output_I.bin     what the kernel made of their values
 *   timed/N/K/             the outputs of timed launch K, whose inputs are in cases/N/K
 *   expected/              never mounted where the learner's code runs
 */
#ifndef WORKER_JOB_JOB_H
#define WORKER_JOB_JOB_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

#include "common/json.h"
#include "common/message.h"
#include "common/protocol/soc.h"
#include "common/protocol/verdict.h"
#include "sandbox/sandbox.h"
#include "sandbox/scratch.h"
#include "worker/pipeline/pipeline.h"

/* Where every sandbox sees lib/npupool/libexec. */
#define JOB_LIBEXEC "/opt/npupool"
/* Where sandboxes see the package's vendors/, and the package in it. */
#define JOB_OPP "/job/opp"
#define JOB_VENDORS JOB_OPP "/vendors"
#define JOB_PACKAGE JOB_VENDORS "/customize"

struct backend;
struct chip_lease;
struct idle_makers;
struct package;
struct package_cache;
struct toolkit;

struct job_case {
    int number;              /* N, the case's index among the problem's cases. */
    const cJSON *definition; /* That element of the problem's cases. */
    bool hidden;
    bool has_outputs;   /* The kernel ran to its end, so out/N can be compared. */
    int timed_launches; /* On a card, how many more launches there are: see timed_launches.h. */
    bool lacks_launch;  /* It ran under msprof, which saw no kernel. */
    enum verdict verdict;
    cJSON *result; /* The case's element of the result's `cases`. */
};

struct job {
    const struct backend *backend;
    const struct toolkit *toolkit;
    struct pipeline *model; /* The CPU model, for a job on a card. Otherwise NULL. */
    struct sandbox_host *host;
    struct package_cache *packages;
    struct idle_makers *makers;
    const char *python; /* The folder of the environment that tests use, or NULL. */
    const struct job_owner *owner;
    const cJSON *request; /* The job as the API shows it. */
    bool is_graded;       /* False for the kinds that run the learner's own commands. */
    int upload_fd;
    struct scratch *scratch;

    /* {"operators": [...], "socs": [...]}, which the unpack stage sets and the job frees. */
    cJSON *found;
    char *project_folder; /* Where a graded project lay in its upload. NULL for the top. */
    cJSON *parts;         /* Of an upload that is not graded: see worker/programs/unpack/parts.h. */

    /* Known once the job is routed, which follows the unpack stage. */
    cJSON *assignment;
    const cJSON *problem;
    const struct soc *soc;
    struct job_case *cases; /* The public ones come first. A practice job has no others. */
    size_t case_count;

    GPtrArray *sources;      /* Of `struct source`, from the build stage on. */
    struct package *package; /* Of a graded job, from then on too. */
    int step_count;
    int64_t tiling_us;

    struct chip_lease *chip; /* On a card, while the stage that takes a device runs. */
    int plog_count;

    /* The rest changes only through the functions below. */
    GMutex lock;
    enum verdict verdict;
    struct message message;
    cJSON *result;
    size_t log_bytes;
};

/* Holds the job's lock to the end of the scope. */
#define JOB_LOCK(job)                                                                              \
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&(job)->lock)

/*
 * A stage returns 0 for the job to go on. To end it through the learner's fault it returns
 * JOB_FAIL(...). Any other failure is ours: `error` says why, and the verdict is system_error.
 */
int stage_unpack(struct job *job, struct message *error);
/* Runs the job on the CPU model, and ends it if that finds a definite fault. */
int stage_precheck(struct job *job, struct message *error);
int stage_build(struct job *job, struct message *error);
/* Makes the inputs and expected outputs of the job's cases. It runs beside the build. */
int stage_data(struct job *job, struct message *error);
int stage_tile(struct job *job, struct message *error);
/* The run stage calls this, between the public cases and the hidden ones. */
int stage_tile_hidden(struct job *job, struct message *error);
int stage_run(struct job *job, struct message *error);
/* Gives a verdict to each case that has outputs, and adds its mismatches to its result. */
int stage_compare(struct job *job, struct message *error);
/* The stages of the jobs that are not graded. Each works on the whole upload, in project/. */
int stage_build_parts(struct job *job, struct message *error);
int stage_test(struct job *job, struct message *error);
int stage_exec(struct job *job, struct message *error);
/* Ends a job whose only work was to unpack its upload, for a workspace. */
int stage_import(struct job *job, struct message *error);

/* Sets the job's verdict, unless it has one, and is -1. */
int job_fail(struct job *job, enum verdict verdict, const struct message *message);
#define JOB_FAIL(job, verdict, error, english, chinese, ...)                                       \
    (MESSAGE_SET(error, english, chinese, ##__VA_ARGS__), job_fail(job, verdict, error))
int job_fail_as_cancelled(struct job *job, struct message *error);

/* Sets the case's verdict, unless it has one. The message may be NULL. */
void job_judge_case(struct job_case *test_case, enum verdict verdict,
                    const struct message *message);

/* Copies the first `length` bytes of an open file to a new one in the job's scratch folder. */
int job_copy_file(struct job *job, int fd, off_t length, const char *relative,
                  struct message *error);

/* The log is capped: what comes after the cap is dropped, with a line that says so. */
void job_log(struct job *job, const char *bytes, size_t length);
void job_add_note(struct job *job, const struct message *note);
/* Takes ownership of the finding. */
void job_add_finding(struct job *job, cJSON *finding);

/* Members left zero take their defaults. */
struct job_command {
    const char *const *argv;
    const char *const *environment; /* Beside PATH, HOME, LANG and the toolkit's variables. */
    const char *directory;
    const struct sandbox_mount *mounts; /* Beside JOB_LIBEXEC and the toolkit. */
    size_t mount_count;
    struct sandbox_limits limits;
    bool uses_toolkit;
    bool is_bash_script; /* The shell that sets the toolkit up then runs it, and no other starts. */
    bool uses_device;
    bool quiet;      /* Keeps the output out of the log. */
    GString *output; /* Gets a copy of the output. */
};

/* Appends to an array of `struct sandbox_mount`. */
void job_add_mount(GArray *mounts, const char *source, const char *target,
                   enum sandbox_access access);
/* The command's limits, with the defaults filled in. */
struct sandbox_limits job_limits(const struct job_command *command);
/* Runs a command in a new sandbox. Fails if the sandbox does, or if the job is cancelled. */
int job_run(struct job *job, const struct job_command *command, struct sandbox_usage *usage,
            struct message *error);
/*
 * Runs a command of the worker's own, for no job, on the chip if there is one. Fails unless it
 * exits with 0, and then the error is what it printed.
 */
int job_run_errand(struct sandbox_host *host, const struct toolkit *toolkit,
                   struct chip_lease *chip, const struct job_command *command,
                   struct message *error);

#endif
