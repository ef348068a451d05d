/*
 * Learns what op_host defines by loading it, which runs the user's static constructors.
 *
 * The kernels and the aclnn library are built afterwards, and a grader relies on their holding none
 * of the user's host code. So the loading happens in a child that can read files and write to its
 * pipe, but can change no file and can start, signal or trace no process.
 */
#include <fcntl.h>
#include <poll.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "kernels/toolkit/builder/build.h"
#include "kernels/toolkit/description/layout.h"
#include "kernels/toolkit/include/npupool/registry.h"

enum {
    PIPE_FD = 3,
    ANSWER_LIMIT_BYTES = 4 << 20,
    TIME_LIMIT_S = 20,
};

static const int HARMLESS_CALLS[] = {
    SCMP_SYS(read),           SCMP_SYS(pread64),      SCMP_SYS(write),      SCMP_SYS(writev),
    SCMP_SYS(lseek),          SCMP_SYS(close),        SCMP_SYS(fstat),      SCMP_SYS(newfstatat),
    SCMP_SYS(getcwd),         SCMP_SYS(brk),          SCMP_SYS(mmap),       SCMP_SYS(mremap),
    SCMP_SYS(mprotect),       SCMP_SYS(munmap),       SCMP_SYS(futex),      SCMP_SYS(getrandom),
    SCMP_SYS(clock_gettime),  SCMP_SYS(getpid),       SCMP_SYS(gettid),     SCMP_SYS(rt_sigaction),
    SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn), SCMP_SYS(exit_group),
};

/* The build's own output may be a file, so the child keeps no descriptor but the pipe. */
static int keep_only_pipe(int pipe_end)
{
    if (dup2(pipe_end, PIPE_FD) < 0)
        return -1;
    closefrom(PIPE_FD + 1);
    int null = open("/dev/null", O_RDWR);
    for (int fd = 0; fd < PIPE_FD; fd++)
        if (dup2(null, fd) < 0)
            return -1;
    return 0;
}

static int confine(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int failed = !filter;
    for (size_t i = 0; !failed && i < G_N_ELEMENTS(HARMLESS_CALLS); i++)
        failed = seccomp_rule_add(filter, SCMP_ACT_ALLOW, HARMLESS_CALLS[i], 0);
    failed =
        failed ||
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(openat), 1,
                         SCMP_A2(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY)) ||
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1,
                         SCMP_A0(SCMP_CMP_EQ, getpid())) ||
        seccomp_load(filter);
    seccomp_release(filter);
    return failed ? -1 : 0;
}

/* The first byte is written before the user's code runs, and shows that confining worked. */
static G_NORETURN void answer_from_child(int pipe_end, const char *library)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 || keep_only_pipe(pipe_end) < 0 || confine() < 0)
        _exit(1);
    dprintf(PIPE_FD, " ");
    const char *complaint = npu_load_host_library(library);
    dprintf(PIPE_FD, "%s", complaint ? complaint : npu_definitions_print());
    _exit(0);
}

/* Returns false if the child takes too long or says too much. */
static bool read_answer(int pipe_end, GString *answer)
{
    gint64 deadline_us = g_get_monotonic_time() + (gint64)TIME_LIMIT_S * G_USEC_PER_SEC;
    while (answer->len <= ANSWER_LIMIT_BYTES) {
        gint64 left_ms = (deadline_us - g_get_monotonic_time()) / 1000;
        if (left_ms <= 0 || poll(&(struct pollfd){pipe_end, POLLIN, 0}, 1, (int)left_ms) <= 0)
            return false;
        char piece[16384];
        ssize_t length = read(pipe_end, piece, sizeof piece);
        if (length <= 0)
            return true;
        g_string_append_len(answer, piece, length);
    }
    return false;
}

static int take_answer(struct build *build, const GString *answer, int status)
{
    struct message syntax;
    build->registry =
        record_parse(op_registry_type(), answer->str, answer->len, "op_host", &syntax);
    if (build->registry)
        return 0;
    const char *cause = answer->len > 1 ? answer->str + 1 : "exit";
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL)
        cause = g_strsignal(WTERMSIG(status));
    return REFUSE(
        NULL,
        "The host code stopped while it was loading (%.300s). Check the operator's constructor and any global objects.",
        "Host 代码在加载时中止（%.300s）。请检查算子的构造函数和全局对象。", cause);
}

int host_inspect(struct build *build, struct message *error)
{
    g_autofree char *library = g_build_filename(build->package, LAYOUT_HOST_LIBRARY, NULL);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0)
        return FAIL_ERRNO(error, "cannot make a pipe");
    cleanup_fd int reading_end = ends[0];
    pid_t child = fork();
    if (child == 0)
        answer_from_child(ends[1], library);
    fd_clear(&ends[1]);
    if (child < 0)
        return FAIL_ERRNO(error, "cannot start a process");

    g_autoptr(GString) answer = g_string_new(NULL);
    bool is_complete = read_answer(reading_end, answer);
    /* Closing the pipe does not prove that the child has ended. */
    int status = 0;
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    if (answer->len == 0)
        return FAIL_INTERNAL(error,
                             "cannot confine the host code: seccomp filters are unavailable");
    if (!is_complete)
        return REFUSE(
            NULL,
            "The host code did not finish loading within %d seconds and %d MiB of definitions. Check the operator's constructor and any global objects.",
            "Host 代码未能在 %d 秒、%d MiB 定义的限制内加载完毕。请检查算子的构造函数和全局对象。",
            TIME_LIMIT_S, ANSWER_LIMIT_BYTES >> 20);
    return take_answer(build, answer, status);
}
