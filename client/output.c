#include "client/output.h"

#include <fcntl.h>
#include <string.h>

#include "common/cleanup.h"

int output_save(const char *path, const char *text, struct message *error)
{
    cleanup_fd int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0 || dprintf(fd, "%s", text) < 0)
        return FAIL_USAGE(error, "Cannot write %s: %s.", "无法写入 %s：%s。", path,
                          strerror(errno));
    return 0;
}
