#include "client/command_line/output.h"

#include <fcntl.h>
#include <string.h>

#include "common/cleanup.h"

int output_save_bytes(const char *path, GBytes *bytes, mode_t mode, struct message *error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    g_autoptr(FILE) file = fd < 0 ? NULL : fdopen(fd, "w");
    size_t length = g_bytes_get_size(bytes);
    if (!file || fwrite(g_bytes_get_data(bytes, NULL), 1, length, file) < length ||
        fflush(file) != 0)
        return FAIL_USAGE(error, "Cannot write %s: %s.", "无法写入 %s：%s。", path,
                          strerror(errno));
    return 0;
}

int output_save(const char *path, const char *text, struct message *error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return output_save_bytes(path, bytes, 0600, error);
}
