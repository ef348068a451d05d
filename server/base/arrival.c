#include "server/base/arrival.h"

#include <glib.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <time.h>

enum {
    /* As much as a sender's kernel holds by default. Only unread bytes take memory. */
    UNREAD_BYTES = 4 << 20,
};

static int set_low_water_mark(int fd, int bytes)
{
    return setsockopt(fd, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes);
}

/*
 * Linux grows the buffer to fit the mark, and leaves it so. SO_RCVBUF would be cut to 208 KiB on
 * most hosts, and would stop the buffer from growing for a distant sender.
 */
int arrival_make_room(int listen_fd)
{
    return set_low_water_mark(listen_fd, UNREAD_BYTES) < 0 ? -1 : set_low_water_mark(listen_fd, 1);
}

int64_t arrival_time_ms(int socket_fd)
{
    struct tcp_info state = {0};
    getsockopt(socket_fd, IPPROTO_TCP, TCP_INFO, &state, &(socklen_t){sizeof state});
    /* The kernel counts in whole ticks, so the true age may be one less. */
    struct timespec tick;
    clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
    int64_t age_us = (int64_t)state.tcpi_last_data_recv * 1000 - tick.tv_nsec / 1000;
    return (g_get_real_time() - MAX(age_us, 0)) / 1000;
}
