/*
 * Runs a program under the toolkit's msprof, as if msprof were not there: it ends as the program
 * did, and prints only what the program printed.
 *
 * The vendor's msprof does not pass on how its application ended. So the application that it is
 * given is this program again, in the role of a witness, which writes that in a file.
 */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "worker/programs/harness/status.h"

#define WITNESS "--witness"
#define ENDING_FILE "ending"
#define LOG_FILE "msprof.log"

/* The standard output and error pass through msprof under these numbers. */
enum {
    KEPT_OUTPUT = 20,
    KEPT_ERROR = 21,
};

/* Returns the wait status, or -1. */
static int run(char *const *argv, int output, int error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, error, STDERR_FILENO);
    pid_t child;
    errno = posix_spawnp(&child, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    int status;
    return errno == 0 && waitpid(child, &status, 0) == child ? status : -1;
}

static int witness(const char *folder, char *const *program)
{
    bool inherited = fcntl(KEPT_OUTPUT, F_GETFD) >= 0;
    int status = run(program, inherited ? KEPT_OUTPUT : STDOUT_FILENO,
                     inherited ? KEPT_ERROR : STDERR_FILENO);
    if (status < 0)
        return harness_fail(HARNESS_BROKEN, "cannot run %s: %s", program[0], g_strerror(errno));
    g_autofree char *path = g_build_filename(folder, ENDING_FILE, NULL);
    g_autoptr(FILE) file = fopen(path, "we");
    return file && fprintf(file, "%d\n", status) > 0 ? HARNESS_DONE : HARNESS_BROKEN;
}

static char *read_result(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static int end_like(int status)
{
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}

/* msprof splits its application at spaces, and the worker's paths have none. */
static int profile(char **argv)
{
    const char *folder = argv[1];
    g_autofree char *log_path = g_build_filename(folder, LOG_FILE, NULL);
    cleanup_fd int log = open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    if (log < 0 || dup2(STDOUT_FILENO, KEPT_OUTPUT) < 0 || dup2(STDERR_FILENO, KEPT_ERROR) < 0)
        return harness_fail(HARNESS_BROKEN, "cannot write %s: %s", log_path, g_strerror(errno));

    g_autofree char *arguments = g_strjoinv(" ", argv + 1);
    g_autofree char *application =
        g_strdup_printf("--application=%s " WITNESS " %s", argv[0], arguments);
    g_autofree char *output = g_strconcat("--output=", folder, NULL);
    int status = run((char *[]){"msprof", application, output, NULL}, log, log);
    if (status < 0)
        return harness_fail(HARNESS_BROKEN, "cannot run msprof: %s", g_strerror(errno));

    g_autofree char *ending = read_result(folder, ENDING_FILE);
    if (ending)
        return end_like((int)strtol(ending, NULL, 10));
    g_autofree char *complaint = read_result(folder, LOG_FILE);
    return harness_fail(HARNESS_BROKEN, "msprof did not run the program: %s",
                        complaint ? complaint : "");
}

int main(int argc, char **argv)
{
    if (argc > 3 && g_str_equal(argv[1], WITNESS))
        return witness(argv[2], argv + 3);
    if (argc < 3)
        return harness_fail(HARNESS_BROKEN, "Usage: profiler FOLDER PROGRAM [ARGUMENT...]");
    return profile(argv);
}
