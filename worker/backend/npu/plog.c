#include "worker/backend/npu/plog.h"

#include <string.h>

#include "common/cleanup.h"

/* The runtime's other folders say only that it started and stopped. */
#define DEBUG_LOGS "debug/plog"

enum {
    /* For all the processes of one program. */
    PLOG_LIMIT_BYTES = 32 << 10,
    PLOG_LIMIT_FILES = 8,
};

/* A project may ask for the debug level, and then the error comes after megabytes. */
static void append_end(struct scratch *scratch, const char *path, off_t limit, GString *text)
{
    struct message ignored;
    cleanup_fd int fd = scratch_open_file(scratch, path, &ignored);
    off_t size = fd < 0 ? 0 : lseek(fd, 0, SEEK_END);
    off_t start = MAX(size - limit, 0);
    g_autofree char *bytes = g_malloc(limit);
    ssize_t length = size > 0 ? pread(fd, bytes, limit, start) : 0;
    if (length <= 0)
        return;
    g_string_append(text,
                    start > 0 ? "==> plog, its end 运行时日志（末尾）\n" : "==> plog 运行时日志\n");
    g_autofree char *valid = g_utf8_make_valid(bytes, length);
    g_string_append_printf(text, "%s\n", g_strchomp(valid));
}

GString *plog_read(struct scratch *scratch, const char *folder)
{
    g_autofree char *logs = g_build_filename(folder, DEBUG_LOGS, NULL);
    struct message absent;
    g_auto(GStrv) names = scratch_list(scratch, logs, &absent);
    guint count = names ? MIN(g_strv_length(names), PLOG_LIMIT_FILES) : 0;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(logs, names[i], NULL);
        append_end(scratch, path, PLOG_LIMIT_BYTES / count, text);
    }
    return text;
}
