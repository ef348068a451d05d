#include "server/http/linger.h"

#include <fcntl.h>

#include "common/cleanup.h"

enum {
    LINGER_MS = 30000,
    /* These sockets count against no other limit. */
    MAX_LINGERING = 256,
};

static unsigned lingering_count;

struct lingering {
    uv_tcp_t socket;
    uv_timer_t timer;
};

static void on_timer_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

static void on_socket_closed(uv_handle_t *socket)
{
    struct lingering *linger = socket->data;
    uv_close((uv_handle_t *)&linger->timer, on_timer_closed);
}

static void end_linger(struct lingering *linger)
{
    lingering_count--;
    uv_timer_stop(&linger->timer);
    uv_close((uv_handle_t *)&linger->socket, on_socket_closed);
}

static void lend_buffer(uv_handle_t *socket G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
                        uv_buf_t *buffer)
{
    static char discarded[64 << 10];
    *buffer = uv_buf_init(discarded, sizeof discarded);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *buffer G_GNUC_UNUSED)
{
    if (length < 0)
        end_linger(socket->data);
}

static void on_timeout(uv_timer_t *timer)
{
    end_linger(timer->data);
}

void linger_start(uv_loop_t *loop, int socket_fd)
{
    if (lingering_count >= MAX_LINGERING)
        return;
    cleanup_fd int fd = fcntl(socket_fd, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return;
    lingering_count++;
    struct lingering *linger = g_new0(struct lingering, 1);
    uv_tcp_init(loop, &linger->socket);
    uv_timer_init(loop, &linger->timer);
    linger->socket.data = linger->timer.data = linger;
    if (uv_tcp_open(&linger->socket, fd) < 0) {
        end_linger(linger);
        return;
    }
    fd_steal(&fd);
    uv_read_start((uv_stream_t *)&linger->socket, lend_buffer, on_read);
    uv_timer_start(&linger->timer, on_timeout, LINGER_MS, 0);
    /* Neither keeps a server that is stopping alive. */
    uv_unref((uv_handle_t *)&linger->socket);
    uv_unref((uv_handle_t *)&linger->timer);
}
