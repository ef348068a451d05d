#include "sandbox/census.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>

#include "common/cleanup.h"
#include "sandbox/tree.h"

/* Fields of /proc/PID/stat, counted from the one after the command's name. */
enum {
    STAT_STATE = 0,
    STAT_FIRST_CPU_TIME = 11,
    STAT_LAST_CPU_TIME = 14,
    STAT_THREADS = 17,
};

/* Lists the entries that are numbers, each followed by a suffix. */
static GStrv list_numbered(int proc_fd, const char *folder, const char *suffix)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    int fd = openat(proc_fd, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    g_autoptr(DIR) listing = fd < 0 ? NULL : fdopendir(fd);
    for (struct dirent *entry = listing ? readdir(listing) : NULL; entry;
         entry = readdir(listing)) {
        if (!g_ascii_isdigit(entry->d_name[0]))
            continue;
        g_autofree char *path = g_build_filename(folder, entry->d_name, suffix, NULL);
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

/* Returns "" for a process that has gone. */
static char *read_text(int proc_fd, const char *process, const char *file)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d/%s/%s", proc_fd, process, file);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Pages of programs and other files are left out, since the kernel can drop them. */
static int64_t task_memory_bytes(int proc_fd, const char *task)
{
    static const char *const KEYS[] = {"\nRssAnon:", "\nRssShmem:", "\nVmSwap:", "\nVmPTE:"};
    g_autofree char *status = read_text(proc_fd, task, "status");
    int64_t kib = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        const char *line = strstr(status, KEYS[i]);
        if (line)
            kib += g_ascii_strtoll(line + strlen(KEYS[i]), NULL, 10);
    }
    return kib * 1024;
}

/* A process whose first thread has ended shows its memory only through the others. */
static int64_t process_memory_bytes(int proc_fd, const char *process)
{
    g_autofree char *folder = g_build_filename(process, "task", NULL);
    g_auto(GStrv) tasks = list_numbered(proc_fd, folder, NULL);
    int64_t bytes = 0;
    for (char **task = tasks; *task && bytes == 0; task++)
        bytes = task_memory_bytes(proc_fd, *task);
    return bytes;
}

static void count_process(struct census *census, int proc_fd, const char *process)
{
    g_autofree char *line = read_text(proc_fd, process, "stat");
    const char *name_end = g_strrstr(line, ") ");
    g_auto(GStrv) fields = g_strsplit(name_end ? name_end + 2 : "", " ", -1);
    if (g_strv_length(fields) <= STAT_THREADS)
        return;
    /* These include the times of the children that it has waited for. */
    for (int i = STAT_FIRST_CPU_TIME; i <= STAT_LAST_CPU_TIME; i++)
        census->cpu_us += g_ascii_strtoll(fields[i], NULL, 10) * 1000000 / sysconf(_SC_CLK_TCK);
    census->threads += (int)g_ascii_strtoll(fields[STAT_THREADS], NULL, 10);
    census->living_processes += !g_str_equal(fields[STAT_STATE], "Z");
    census->memory_bytes += process_memory_bytes(proc_fd, process);
}

struct census census_take(int proc_fd)
{
    struct census census = {0};
    g_auto(GStrv) processes = list_numbered(proc_fd, ".", NULL);
    for (char **process = processes; *process; process++)
        count_process(&census, proc_fd, *process);
    return census;
}

/* Empty files are left out, since init's standard error is one. */
static bool is_unnamed_data(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_nlink == 0 && status->st_blocks > 0;
}

int64_t census_unnamed_file_bytes(int proc_fd)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int64_t bytes = 0;
    g_auto(GStrv) folders = list_numbered(proc_fd, ".", "fd");
    for (char **folder = folders; *folder; folder++) {
        g_auto(GStrv) files = list_numbered(proc_fd, *folder, NULL);
        for (char **file = files; *file; file++) {
            struct stat status;
            if (fstatat(proc_fd, *file, &status, 0) == 0 && is_unnamed_data(&status) &&
                g_hash_table_add(seen, GSIZE_TO_POINTER(status.st_ino)))
                bytes += tree_file_bytes(&status);
        }
    }
    return bytes;
}
