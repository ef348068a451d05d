/* msprof: runs a program, and writes the model's estimates in the files of the vendor's profiler.
 */
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/wait.h>

#include "kernels/interface/npupool/profile.h"
#include "kernels/toolkit/msprof/reports.h"

enum {
    EXIT_USAGE = 2,
    EXIT_SIGNAL_BASE = 128,
};

/* Makes a folder whose name no other run has, and returns its absolute path. */
static char *make_folder(const struct options *options, const char *stamp, struct message *error)
{
    g_autofree char *parent =
        g_canonicalize_filename(options->output ? options->output : ".", NULL);
    g_autofree char *folder = g_strdup_printf(
        "%s/%s_%s_XXXXXX", parent, options->by_operator ? "OPPROF" : "PROF_000001", stamp);
    if (g_mkdir_with_parents(parent, 0755) < 0 || !g_mkdtemp_full(folder, 0755)) {
        const char *cause = g_strerror(errno);
        MESSAGE_SET(error, "Cannot write in %s: %s", "无法写入 %s：%s", parent, cause);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

/* Returns the program's exit status, as a shell would give it. */
static int run_program(GStrv command, const char *records, struct message *error)
{
    g_setenv(NPU_PROFILE_VARIABLE, records, true);
    /* The vendor's msprof takes a bare name for a program in the current folder. */
    GSpawnFlags flags = G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    if (!g_file_test(command[0], G_FILE_TEST_IS_REGULAR))
        flags |= G_SPAWN_SEARCH_PATH;
    int status;
    g_autoptr(GError) failure = NULL;
    if (!g_spawn_sync(NULL, command, NULL, flags, NULL, NULL, NULL, NULL, &status, &failure))
        return FAIL(error, "Cannot run the program: %s", "无法运行程序：%s", failure->message);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    fprintf(stderr,
            LOCALIZED("[ERROR] %s was ended by a signal: %s.\n", "[ERROR] %s 被信号终止：%s。\n"),
            command[0], g_strsignal(WTERMSIG(status)));
    return EXIT_SIGNAL_BASE + WTERMSIG(status);
}

static void remove_records(const char *records)
{
    g_autoptr(GDir) entries = g_dir_open(records, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(records, name, NULL);
        g_remove(path);
    }
    g_rmdir(records);
}

static int write_reports(struct results results, const struct options *options,
                         struct message *error)
{
    g_autoptr(cJSON) launches = launches_read(results.records);
    results.launches = launches;
    if (!launches->child) {
        printf("[WARN] %s\n", LOCALIZED("No kernel ran to its end, so there is nothing to report.",
                                        "没有核函数运行到结束，因此没有可报告的数据。"));
        return 0;
    }
    if ((options->by_operator ? operator_report_write(&results, options, error)
                              : application_report_write(&results, error)) < 0)
        return -1;
    printf("[INFO] %s\n", LOCALIZED("These times are the CPU model's estimates.",
                                    "这些时间是 CPU 模型的估算值。"));
    printf(LOCALIZED("[INFO] Profiling results saved in %s\n", "[INFO] 性能数据已保存到 %s\n"),
           results.folder);
    return 0;
}

static int profile(const struct options *options, struct message *error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d%H%M%S");
    g_autofree char *folder = make_folder(options, stamp, error);
    if (!folder)
        return -1;
    g_autofree char *records = g_build_filename(folder, "records", NULL);
    if (g_mkdir(records, 0755) < 0)
        return FAIL_ERRNO(error, "cannot make %s", records);
    int status = run_program(options->command, records, error);
    if (status >= 0 &&
        write_reports((struct results){NULL, records, folder, stamp}, options, error) < 0)
        status = -1;
    remove_records(records);
    g_rmdir(folder); /* It stays unless it is empty. */
    return status;
}

int main(int argc, char **argv)
{
    __attribute__((cleanup(options_clear))) struct options options = {0};
    struct message error;
    bool understood = options_parse(&options, argc, argv, &error) == 0;
    int status = understood ? profile(&options, &error) : -1;
    if (status >= 0)
        return status;
    fprintf(stderr, "[ERROR] %s\n", message_localized(&error));
    return understood ? EXIT_FAILURE : EXIT_USAGE;
}
