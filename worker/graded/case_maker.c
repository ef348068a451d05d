/* A thread supervises the sandbox. worker/programs/data/serve_cases.py is the other end of the
 * exchange. */
#include "worker/graded/case_maker.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/event.h"

#define PIPE "reference/calls"
#define REQUEST "reference/request.json"
#define SOURCE "reference/reference.py"
#define MADE "work/made"

enum {
    TIME_LIMIT_S = 120, /* For one job's cases. */
    LIFETIME_S = 600,
    MEMORY_LIMIT_MIB = 4096,
    DISK_LIMIT_MIB = 4096,
};

struct case_maker {
    struct sandbox_host *host;
    char *problem_id, *reference;
    struct scratch *scratch;
    int pipe_fd;
    int stop_fd, answer_fd, ended_fd; /* Events. */
    GThread *thread;

    /* The thread's own, until it sets ended_fd. */
    GString *output; /* What the reference printed for the latest job. */
    int status;
    struct program_end end;
    struct message error;
};

static void take_output(void *context, const char *bytes, size_t length)
{
    struct case_maker *maker = context;
    g_string_append_len(maker->output, bytes, (gssize)length);
    if (bytes[length - 1] == '\0') {
        g_string_truncate(maker->output, 0);
        event_set(maker->answer_fd);
    }
}

static void *supervise(void *context)
{
    struct case_maker *maker = context;
    /* Debian's NumPy belongs to this interpreter, which need not be the first on the path. */
    const char *const argv[] = {
        "/usr/bin/python3",
        "-I",
        (PROGRAM_LIBEXEC "/serve_cases.py"),
        PIPE,
        REQUEST,
        SOURCE,
        MADE,
        NULL,
    };
    const struct sandbox_mount mounts[] = {
        {scratch_path(maker->scratch, "reference"), "/job/reference", SANDBOX_READ_ONLY},
        {scratch_path(maker->scratch, "work"), "/job/work", SANDBOX_WRITABLE},
    };
    const struct program program = {
        .argv = argv,
        /* OpenBLAS would otherwise start a thread for every core while NumPy loads. */
        .environment = (const char *const[]){"OPENBLAS_NUM_THREADS=1", NULL},
        .directory = "/job",
        .mounts = mounts,
        .mount_count = G_N_ELEMENTS(mounts),
        .limits = {.wall_ms = LIFETIME_S * 1000,
                   .memory_bytes = (int64_t)MEMORY_LIMIT_MIB << 20,
                   .disk_bytes = (int64_t)DISK_LIMIT_MIB << 20},
    };
    const struct program_caller caller = {maker->host, maker->stop_fd, take_output, maker};
    maker->status = program_run(program, &caller, &maker->end, &maker->error);
    event_set(maker->ended_fd);
    return NULL;
}

static int prepare_folders(struct case_maker *maker, struct message *error)
{
    maker->scratch = scratch_create(maker->host, error);
    if (!maker->scratch || scratch_make_folder(maker->scratch, "work", error) < 0 ||
        scratch_write(maker->scratch, SOURCE, maker->reference, strlen(maker->reference), error) <
            0)
        return -1;
    /* The sandbox may have another user, whatever the umask. No other can enter the folder. */
    const char *path = scratch_path(maker->scratch, PIPE);
    if (mkfifo(path, 0) == 0 && chmod(path, 0644) == 0)
        maker->pipe_fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    return maker->pipe_fd < 0 ? FAIL_ERRNO(error, "cannot make a pipe to the reference") : 0;
}

struct case_maker *case_maker_start(struct sandbox_host *host, const struct problem *problem,
                                    struct message *error)
{
    struct case_maker *maker = g_new(struct case_maker, 1);
    *maker = (struct case_maker){
        .host = host,
        .problem_id = g_strdup(problem->id),
        .reference = g_strdup(problem->reference),
        .pipe_fd = -1,
        .stop_fd = eventfd(0, EFD_CLOEXEC),
        .answer_fd = eventfd(0, EFD_CLOEXEC),
        .ended_fd = eventfd(0, EFD_CLOEXEC),
        .output = g_string_new(NULL),
    };
    if (maker->stop_fd < 0 || maker->answer_fd < 0 || maker->ended_fd < 0)
        message_set_errno(error, "cannot make an eventfd");
    else if (prepare_folders(maker, error) == 0)
        maker->thread = g_thread_new("reference", supervise, maker);
    if (!maker->thread)
        g_clear_pointer(&maker, case_maker_stop);
    return maker;
}

void case_maker_stop(struct case_maker *maker)
{
    event_set(maker->stop_fd);
    g_clear_pointer(&maker->thread, g_thread_join);
    fd_clear(&maker->pipe_fd);
    fd_clear(&maker->stop_fd);
    fd_clear(&maker->answer_fd);
    fd_clear(&maker->ended_fd);
    scratch_destroy(maker->scratch);
    g_string_free(maker->output, true);
    g_free(maker->problem_id);
    g_free(maker->reference);
    g_free(maker);
}

bool case_maker_serves(const struct case_maker *maker, const struct problem *problem)
{
    return g_str_equal(maker->problem_id, problem->id) &&
           g_str_equal(maker->reference, problem->reference);
}

bool case_maker_has_ended(const struct case_maker *maker)
{
    return event_wait(maker->ended_fd, 0);
}

static int fail_at_limit(struct message *error)
{
    return FAIL(error,
                "The problem's reference crashed, or needed more than %d s, %d MiB of memory "
                "or %d MiB of disk. Tell the problem's author.",
                "题目的参考实现崩溃，或超出了 %d 秒、%d MiB 内存、%d MiB 磁盘的限制。"
                "请联系出题人。",
                TIME_LIMIT_S, MEMORY_LIMIT_MIB, DISK_LIMIT_MIB);
}

static int explain_end(struct case_maker *maker, struct message *error)
{
    if (maker->status < 0) {
        *error = maker->error;
        return -1;
    }
    if (!scratch_disk_has_room())
        return FAIL(error, "the worker's disk is full", "worker 的磁盘已满");
    if (maker->end.usage.end != SANDBOX_EXITED)
        return fail_at_limit(error);
    return FAIL(error, "The problem's reference failed. Tell the problem's author: %s",
                "题目的参考实现运行失败，请联系出题人：%s", g_strchomp(maker->output->str));
}

static int call(struct case_maker *maker, struct message *error)
{
    return write(maker->pipe_fd, "", 1) == 1 ? 0 : FAIL_ERRNO(error, "cannot call the reference");
}

static int await_answer(struct case_maker *maker, struct job *job, struct message *error)
{
    enum {
        CANCEL,
        ENDED,
        ANSWER,
        EVENT_COUNT
    };
    struct pollfd events[EVENT_COUNT] = {
        [CANCEL] = {job->owner->cancel_fd, POLLIN, 0},
        [ENDED] = {maker->ended_fd, POLLIN, 0},
        [ANSWER] = {maker->answer_fd, POLLIN, 0},
    };
    TEMP_FAILURE_RETRY(poll(events, EVENT_COUNT, TIME_LIMIT_S * 1000));
    if (events[CANCEL].revents)
        return FAIL_INTERNAL(error, "the wait for the reference was cancelled");
    if (events[ENDED].revents)
        return explain_end(maker, error);
    return events[ANSWER].revents ? eventfd_read(maker->answer_fd, &(eventfd_t){0})
                                  : fail_at_limit(error);
}

/* The sandbox runs on, so the job gets copies, which nothing in it can reach. */
static int copy_cases(struct case_maker *maker, struct job *job, struct message *error)
{
    g_auto(GStrv) paths = scratch_list(maker->scratch, MADE, error);
    if (!paths)
        return -1;
    off_t room = (off_t)DISK_LIMIT_MIB << 20;
    for (char **path = paths; *path; path++) {
        if (!g_str_has_prefix(*path, "cases/") && !g_str_has_prefix(*path, "expected/"))
            continue;
        g_autofree char *made = g_build_filename(MADE, *path, NULL);
        cleanup_fd int fd = scratch_open_file(maker->scratch, made, error);
        if (fd < 0)
            return -1;
        off_t length = lseek(fd, 0, SEEK_END);
        room -= length;
        if (room < 0)
            return fail_at_limit(error);
        if (job_copy_file(job, fd, length, *path, error) < 0)
            return -1;
    }
    return 0;
}

int case_maker_make(struct case_maker *maker, struct job *job, const char *request,
                    struct message *error)
{
    if (scratch_write(maker->scratch, REQUEST, request, strlen(request), error) < 0 ||
        call(maker, error) < 0 || await_answer(maker, job, error) < 0 ||
        copy_cases(maker, job, error) < 0)
        return -1;
    if (unlink(scratch_path(maker->scratch, REQUEST)) < 0)
        return FAIL_ERRNO(error, "cannot remove the job's seed");
    return call(maker, error);
}
