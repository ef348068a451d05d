#include "sandbox/init/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

union control {
    struct cmsghdr header;
    char room[CMSG_SPACE(INIT_MOST_FDS * sizeof(int))];
};

int protocol_send(int socket_fd, const void *bytes, size_t length, const struct init_fds *fds)
{
    size_t fd_bytes = fds->count * sizeof(int);
    union control control = {0};
    control.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(fd_bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), fds->items, fd_bytes);
    struct msghdr packet = {
        .msg_iov = &(struct iovec){.iov_base = (void *)bytes, .iov_len = length},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = fds->count > 0 ? CMSG_SPACE(fd_bytes) : 0,
    };
    return sendmsg(socket_fd, &packet, MSG_NOSIGNAL) < 0 ? -1 : 0;
}

ssize_t protocol_receive(int socket_fd, void *bytes, size_t capacity, struct init_fds *fds)
{
    union control control;
    struct msghdr packet = {
        .msg_iov = &(struct iovec){.iov_base = bytes, .iov_len = capacity},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = CMSG_LEN(sizeof fds->items),
    };
    ssize_t length = TEMP_FAILURE_RETRY(recvmsg(socket_fd, &packet, MSG_CMSG_CLOEXEC));
    const struct cmsghdr *header = length > 0 ? CMSG_FIRSTHDR(&packet) : NULL;
    fds->count = header ? (int)((header->cmsg_len - CMSG_LEN(0)) / sizeof(int)) : 0;
    if (header)
        memcpy(fds->items, CMSG_DATA(header), fds->count * sizeof(int));
    /* A command must not run outside a cgroup whose descriptor was lost on the way. */
    return packet.msg_flags & MSG_CTRUNC ? -1 : length;
}

void protocol_close_fds(struct init_fds *fds)
{
    while (fds->count > 0)
        close(fds->items[--fds->count]);
}
