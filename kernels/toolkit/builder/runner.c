#include "kernels/toolkit/builder/runner.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "common/cleanup.h"

enum {
    /* A job's memory limit is the same on a host of any size. */
    PARALLEL_LIMIT = 4,
};

struct process {
    GPid pid;
    char *program;
    int input, output;
};

void process_free(struct process *process)
{
    fd_clear(&process->input);
    fd_clear(&process->output);
    g_free(process->program);
    g_free(process);
}

static struct process *process_start(const char *const *argv, int input, struct message *error)
{
    cleanup_fd int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0) {
        message_set_errno(error, "cannot keep the output of %s", argv[0]);
        return NULL;
    }
    GPid pid;
    g_autoptr(GError) failure = NULL;
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL, flags, NULL, NULL, &pid, input, output,
                                output, &failure)) {
        message_set_english(error, "%s", failure->message);
        return NULL;
    }
    struct process *process = g_new(struct process, 1);
    *process = (struct process){pid, g_path_get_basename(argv[0]), -1, fd_steal(&output)};
    return process;
}

struct process *process_start_ahead(const char *program, struct message *error)
{
    /* Unlike a pipe, a socket can be written without a SIGPIPE if the program has failed. */
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        message_set_errno(error, "cannot make a socket for %s", program);
        return NULL;
    }
    cleanup_fd int ours = ends[0];
    cleanup_fd int theirs = ends[1];
    struct process *process = process_start((const char *[]){program, "-", NULL}, theirs, error);
    if (process)
        process->input = fd_steal(&ours);
    return process;
}

/* If the process is gone, its status says why. */
static void send_arguments(struct process *process, const GPtrArray *command)
{
    for (guint i = 1; i < command->len; i++)
        send(process->input, command->pdata[i], strlen(command->pdata[i]) + 1, MSG_NOSIGNAL);
    shutdown(process->input, SHUT_WR);
}

/* Linux takes a further sixth of a kernel's compile to free the compiler's memory. */
static bool says_it_has_succeeded(const struct process *process)
{
    return process->input >= 0 && recv(process->input, (char[1]){0}, 1, 0) == 1;
}

static int start(GPtrArray *running, const GPtrArray *command, struct message *error)
{
    g_autofree const char **argv = g_new0(const char *, command->len + 1);
    memcpy(argv, command->pdata, command->len * sizeof *argv);
    struct process *process = process_start(argv, -1, error);
    if (!process)
        return -1;
    g_ptr_array_add(running, process);
    return 0;
}

/* Each variant of a kernel draws the same diagnostics, which are shown once. */
static void print_output(GHashTable *printed, int output)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(output, false, NULL);
    if (!file || g_mapped_file_get_length(file) == 0)
        return;
    if (g_hash_table_add(printed, g_mapped_file_get_bytes(file)))
        fwrite(g_mapped_file_get_contents(file), 1, g_mapped_file_get_length(file), stderr);
}

/* A compiler refuses code with status 1. The worker knows these words for any other failure. */
static int conclude(const struct process *process, int status, struct message *error)
{
    if (WIFSIGNALED(status))
        return FAIL_INTERNAL(error, "%s broke down: %s", process->program,
                             g_strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) > 1)
        return FAIL_INTERNAL(error, "%s broke down: exit status %d", process->program,
                             WEXITSTATUS(status));
    return WEXITSTATUS(status) == 0 ? 0 : BUILD_REFUSED;
}

/* Waits for the oldest, so that diagnostics come in the commands' order. */
static int finish_first(GPtrArray *running, GHashTable *printed, struct message *error)
{
    g_autoptr(process_t) process = g_ptr_array_steal_index(running, 0);
    int status = 0;
    if (!says_it_has_succeeded(process) && waitpid(process->pid, &status, 0) < 0)
        return FAIL_ERRNO(error, "cannot wait for %s", process->program);
    print_output(printed, process->output);
    return conclude(process, status, error);
}

int commands_run_with(struct process *ahead, const GPtrArray *commands, struct message *error)
{
    g_autoptr(GPtrArray) running = g_ptr_array_new();
    g_autoptr(GHashTable) printed =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    guint limit = CLAMP(g_get_num_processors(), 1, PARALLEL_LIMIT), next = 0;
    if (ahead) {
        send_arguments(ahead, commands->pdata[next++]);
        g_ptr_array_add(running, ahead);
    }
    int result = 0;
    while (running->len > 0 || (result == 0 && next < commands->len)) {
        bool can_start = result == 0 && next < commands->len && running->len < limit;
        int outcome = can_start ? start(running, commands->pdata[next++], error)
                                : finish_first(running, printed, error);
        if (result == 0)
            result = outcome;
    }
    return result;
}

int commands_run(const GPtrArray *commands, struct message *error)
{
    return commands_run_with(NULL, commands, error);
}
