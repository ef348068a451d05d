/*
 * Closing a socket that has unread bytes resets it, and a client that is still sending then loses
 * the refusal that it was sent. So the socket is kept open for a while, and its input thrown away.
 */
#ifndef SERVER_HTTP_LINGER_H
#define SERVER_HTTP_LINGER_H

#include <uv.h>

/* Works on a copy of the descriptor, which the caller goes on to close. */
void linger_start(uv_loop_t *loop, int socket_fd);

#endif
