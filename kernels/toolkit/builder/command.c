#include "kernels/toolkit/builder/command.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "common/cleanup.h"

enum {
    /* A job's memory limit is the same on a host of any size. */
    PARALLEL_LIMIT = 4,
};

struct process {
    GPid pid;
    const char *program;
    int output;
};

struct runner {
    struct process processes[PARALLEL_LIMIT];
    guint running;
    /* Each variant of a kernel draws the same diagnostics, which are shown once. */
    GHashTable *printed;
};

GPtrArray *commands_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static void append_words(GPtrArray *command, va_list words)
{
    for (const char *word = va_arg(words, char *); word; word = va_arg(words, char *))
        g_ptr_array_add(command, g_strdup(word));
}

GPtrArray *commands_add(GPtrArray *commands, const char *program, ...)
{
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(commands, command);
    g_ptr_array_add(command, g_strdup(program));
    va_list words;
    va_start(words, program);
    append_words(command, words);
    va_end(words);
    return command;
}

void command_append(GPtrArray *command, ...)
{
    va_list words;
    va_start(words, command);
    append_words(command, words);
    va_end(words);
}

static int start(struct runner *runner, const GPtrArray *command, struct message *error)
{
    g_autofree const char **argv = g_new0(const char *, command->len + 1);
    memcpy(argv, command->pdata, command->len * sizeof *argv);
    cleanup_fd int output = memfd_create("output", MFD_CLOEXEC);
    if (output < 0)
        return FAIL_ERRNO(error, "cannot keep the output of %s", argv[0]);

    GPid pid;
    g_autoptr(GError) failure = NULL;
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    if (!g_spawn_async_with_fds(NULL, (char **)argv, NULL, flags, NULL, NULL, &pid, -1, output,
                                output, &failure))
        return FAIL_INTERNAL(error, "%s", failure->message);
    runner->processes[runner->running++] = (struct process){pid, argv[0], fd_steal(&output)};
    return 0;
}

static void print_output(struct runner *runner, int output)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(output, false, NULL);
    if (!file || g_mapped_file_get_length(file) == 0)
        return;
    if (g_hash_table_add(runner->printed, g_mapped_file_get_bytes(file)))
        fwrite(g_mapped_file_get_contents(file), 1, g_mapped_file_get_length(file), stderr);
}

static int finish_one(struct runner *runner, struct message *error)
{
    int status;
    GPid pid = wait(&status);
    if (pid < 0) {
        runner->running = 0;
        return FAIL_ERRNO(error, "cannot wait for a command");
    }
    for (guint i = 0; i < runner->running; i++) {
        struct process process = runner->processes[i];
        if (process.pid != pid)
            continue;
        runner->processes[i] = runner->processes[--runner->running];
        print_output(runner, process.output);
        fd_clear(&process.output);
        if (WIFSIGNALED(status))
            return FAIL_INTERNAL(error, "%s: %s", process.program, g_strsignal(WTERMSIG(status)));
        return WEXITSTATUS(status) == 0 ? 0 : BUILD_REFUSED;
    }
    return 0;
}

int commands_run(const GPtrArray *commands, struct message *error)
{
    g_autoptr(GHashTable) printed =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    struct runner runner = {.printed = printed};
    guint limit = CLAMP(g_get_num_processors(), 1, PARALLEL_LIMIT);
    guint next = 0;
    int result = 0;
    while (runner.running > 0 || (result == 0 && next < commands->len)) {
        bool can_start = result == 0 && next < commands->len && runner.running < limit;
        int outcome =
            can_start ? start(&runner, commands->pdata[next++], error) : finish_one(&runner, error);
        if (result == 0)
            result = outcome;
    }
    return result;
}
