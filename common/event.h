/* Events are eventfds that stay readable once they are set. */
#ifndef COMMON_EVENT_H
#define COMMON_EVENT_H

#include <poll.h>
#include <stdbool.h>
#include <sys/eventfd.h>

static inline void event_set(int fd)
{
    eventfd_write(fd, 1);
}

/* Tells whether it is set by the end of that time. */
static inline bool event_wait(int fd, int timeout_ms)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout_ms) > 0;
}

#endif
