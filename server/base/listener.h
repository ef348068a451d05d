/* The listening socket. An address is HOST:PORT, with an IPv6 host in brackets. */
#ifndef SERVER_BASE_LISTENER_H
#define SERVER_BASE_LISTENER_H

#include "common/message.h"

int listener_check_address(const char *address, struct message *error);
/* Returns the descriptor. */
int listener_open(const char *address, struct message *error);
/* Returns the socket's URL, for g_free. `for_dialling` puts loopback in place of "any address". */
char *listener_url(int fd, bool uses_tls, bool for_dialling);

#endif
