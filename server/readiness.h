/* Tells systemd that the server listens, so that the units after it find their tokens and port. */
#ifndef SERVER_READINESS_H
#define SERVER_READINESS_H

/* Does nothing unless a service manager has set NOTIFY_SOCKET. */
void readiness_announce(void);

#endif
