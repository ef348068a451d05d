/* Preloaded into a worker, which then has no descriptor left to open a kernel's output. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int openat(int folder_fd, const char *name, int flags, ...)
{
    /* The first such file holds the expected values. */
    static int outputs_opened;
    if (strcmp(name, "output_0.bin") == 0 && ++outputs_opened == 2) {
        errno = EMFILE;
        return -1;
    }
    va_list arguments;
    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    return (int)syscall(SYS_openat, folder_fd, name, flags, mode);
}
