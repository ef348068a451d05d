/*
 * Keeps a chip to one job among all the workers of a host. It is a lock on a file, which the kernel
 * drops when a worker dies. The driver gives a chip to one sandbox at a time, and takes a moment to
 * let go of it, so the file also says when the next may start.
 */
#ifndef WORKER_BACKEND_NPU_CHIP_LOCK_H
#define WORKER_BACKEND_NPU_CHIP_LOCK_H

#include "common/message.h"

/* Returns a descriptor of the chip's file, not yet locked. Each holder needs its own. */
int chip_lock_open(const char *sysroot, int number, struct message *error);
bool chip_lock_try(int fd);
/* Unlocks and closes. */
void chip_lock_release(int fd);

/* These come before and after each sandbox that sees the chip. The first may sleep for a second. */
void chip_lock_begin_use(int fd);
void chip_lock_end_use(int fd);

#endif
