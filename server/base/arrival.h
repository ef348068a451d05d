/*
 * When a request came. The kernel takes bytes in, and notes the time, even while npud is busy and
 * before it has accepted the connection.
 */
#ifndef SERVER_BASE_ARRIVAL_H
#define SERVER_BASE_ARRIVAL_H

#include <stdint.h>

/* Lets the kernel take whole uploads on this listener's connections while nobody reads them. */
int arrival_make_room(int listen_fd);
/* When the socket last received data. It may be late by a few milliseconds, but not early. */
int64_t arrival_time_ms(int socket_fd);

#endif
