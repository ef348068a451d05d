/* Ctrl-C while there is something to undo. The first is caught, and the second ends npuctl. */
#ifndef CLIENT_TERMINAL_INTERRUPT_H
#define CLIENT_TERMINAL_INTERRUPT_H

#include <stdbool.h>

void interrupt_catch(void);
/* A descriptor that is readable while a caught Ctrl-C is pending. Before catching, -1. */
int interrupt_fd(void);
bool interrupt_is_pending(void);
/* These block, and tell whether Ctrl-C cut that short. */
bool interrupt_sleep(int milliseconds);
bool interrupt_wait_for_input(int fd);
/* Tells the user that the job is being cancelled, and ends the pending state. */
void interrupt_acknowledge(void);

#endif
