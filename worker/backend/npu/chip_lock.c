#include "worker/backend/npu/chip_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/cleanup.h"

/* Every user may write here, on every distribution, and services do not get a private copy. */
#define LOCK_FOLDER "dev/shm"

enum {
    RELEASE_US = 1000 * 1000,
};

int chip_lock_open(const char *sysroot, int number, struct message *error)
{
    g_autofree char *name = g_strdup_printf("npupool-davinci%d.lock", number);
    g_autofree char *path = g_build_filename(sysroot, LOCK_FOLDER, name, NULL);
    /* In a sticky folder, O_CREAT is refused for a file that another user made. */
    const int flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW;
    cleanup_fd int fd = open(path, flags | O_CREAT | O_EXCL, 0666);
    if (fd >= 0)
        fchmod(fd, 0666);
    else if (errno == EEXIST)
        fd = open(path, flags);
    return fd < 0 ? FAIL_ERRNO(error, "cannot open the lock %s", path) : fd_steal(&fd);
}

bool chip_lock_try(int fd)
{
    return flock(fd, LOCK_EX | LOCK_NB) == 0;
}

/* Closing alone would leave the lock with a child that another thread has just forked. */
void chip_lock_release(int fd)
{
    flock(fd, LOCK_UN);
    close(fd);
}

static void set_free_time(int fd, gint64 time_us)
{
    if (pwrite(fd, &time_us, sizeof time_us, 0) < 0)
        g_usleep(RELEASE_US); /* The next holder cannot be told to wait. */
}

void chip_lock_begin_use(int fd)
{
    gint64 free_us = 0;
    gint64 now_us = g_get_monotonic_time();
    if (pread(fd, &free_us, sizeof free_us, 0) == sizeof free_us && free_us > now_us)
        g_usleep(MIN(free_us - now_us, RELEASE_US));
    /* If this worker dies, the next holder waits for the whole time. */
    set_free_time(fd, G_MAXINT64);
}

void chip_lock_end_use(int fd)
{
    set_free_time(fd, g_get_monotonic_time() + RELEASE_US);
}
