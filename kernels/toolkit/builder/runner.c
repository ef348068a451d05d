#include "kernels/toolkit/builder/runner.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "common/cleanup.h"

enum {
    /* A job's memory limit is the same on a host of any size. */
    PARALLEL_LIMIT = 4,
};

struct process {
    GPid pid; /* 0 once it has ended. */
    int status;
    char *program;
    int output;
};

struct runner {
    guint cores;
    GPtrArray *processes; /* Those that the run has yet to conclude. */
    struct process *early;
};

static void process_free(void *pointer)
{
    struct process *process = pointer;
    fd_clear(&process->output);
    g_free(process->program);
    g_free(process);
}

struct runner *runner_new(void)
{
    struct runner *runner = g_new0(struct runner, 1);
    runner->cores = CLAMP(g_get_num_processors(), 1, PARALLEL_LIMIT);
    runner->processes = g_ptr_array_new_with_free_func(process_free);
    return runner;
}

void runner_free(struct runner *runner)
{
    g_ptr_array_unref(runner->processes);
    g_free(runner);
}

static struct process *process_start(const GPtrArray *command, GSpawnChildSetupFunc set_up,
                                     struct message *error)
{
    g_autofree const char **argv = g_new0(const char *, command->len + 1);
    memcpy(argv, command->pdata, command->len * sizeof *argv);
    cleanup_fd int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0) {
        message_set_errno(error, "cannot keep the output of %s", argv[0]);
        return NULL;
    }

    GPid pid;
    g_autoptr(GError) failure = NULL;
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL, flags, set_up, NULL, &pid, -1, output,
                                output, &failure)) {
        message_set_english(error, "%s", failure->message);
        return NULL;
    }
    struct process *process = g_new(struct process, 1);
    *process = (struct process){pid, 0, g_path_get_basename(argv[0]), fd_steal(&output)};
    return process;
}

static int start(struct runner *runner, const GPtrArray *command, struct message *error)
{
    struct process *process = process_start(command, NULL, error);
    if (!process)
        return -1;
    g_ptr_array_add(runner->processes, process);
    return 0;
}

static void note_end(struct process *process, GPid pid, int status)
{
    if (process && process->pid == pid) {
        process->pid = 0;
        process->status = status;
    }
}

static int await_any(struct runner *runner, struct message *error)
{
    int status;
    GPid pid = wait(&status);
    if (pid < 0) {
        g_ptr_array_set_size(runner->processes, 0);
        return FAIL_ERRNO(error, "cannot wait for a command");
    }
    note_end(runner->early, pid, status);
    for (guint i = 0; i < runner->processes->len; i++)
        note_end(runner->processes->pdata[i], pid, status);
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

static int conclude(const struct process *process, GHashTable *printed, struct message *error)
{
    print_output(printed, process->output);
    /* A compiler refuses code with status 1. The worker knows these words for any other failure. */
    if (WIFSIGNALED(process->status))
        return FAIL_INTERNAL(error, "%s broke down: %s", process->program,
                             g_strsignal(WTERMSIG(process->status)));
    if (WEXITSTATUS(process->status) > 1)
        return FAIL_INTERNAL(error, "%s broke down: exit status %d", process->program,
                             WEXITSTATUS(process->status));
    return WEXITSTATUS(process->status) == 0 ? 0 : BUILD_REFUSED;
}

/* Concludes a process that has ended, or else waits for one to. */
static int advance(struct runner *runner, GHashTable *printed, struct message *error)
{
    for (guint i = 0; i < runner->processes->len; i++) {
        const struct process *process = runner->processes->pdata[i];
        if (process->pid == 0) {
            int result = conclude(process, printed, error);
            g_ptr_array_remove_index(runner->processes, i);
            return result;
        }
    }
    return await_any(runner, error);
}

/* An early command counts only against the limit that guards memory, so it delays no other. */
int runner_run(struct runner *runner, const GPtrArray *commands, struct message *error)
{
    g_autoptr(GHashTable) printed =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    guint limit = MIN(runner->cores, PARALLEL_LIMIT - (runner->early ? 1U : 0U));
    guint next = 0;
    int result = 0;
    while (runner->processes->len > 0 || (result == 0 && next < commands->len)) {
        bool can_start = result == 0 && next < commands->len && runner->processes->len < limit;
        int outcome = can_start ? start(runner, commands->pdata[next++], error)
                                : advance(runner, printed, error);
        if (result == 0)
            result = outcome;
    }
    return result;
}

int commands_run(const GPtrArray *commands, struct message *error)
{
    struct runner *runner = runner_new();
    int result = runner_run(runner, commands, error);
    runner_free(runner);
    return result;
}

/* g++ passes no signal on to the programs that it runs, so they are stopped as a group. */
static void lead_group(void *unused G_GNUC_UNUSED)
{
    setpgid(0, 0);
}

bool runner_start_early(struct runner *runner, const GPtrArray *command)
{
    struct message ignored;
    runner->early = runner->cores > 1 ? process_start(command, lead_group, &ignored) : NULL;
    return runner->early != NULL;
}

void runner_adopt_early(struct runner *runner)
{
    g_ptr_array_add(runner->processes, g_steal_pointer(&runner->early));
}

void runner_abandon_early(struct runner *runner)
{
    GPid pid = runner->early->pid;
    if (pid > 0 && kill(-pid, SIGTERM) == 0)
        waitpid(pid, NULL, 0);
    g_clear_pointer(&runner->early, process_free);
}
