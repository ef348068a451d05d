/* Judges what msprof saw of a case whose outputs are right. */
#ifndef WORKER_GRADED_KERNEL_TIME_H
#define WORKER_GRADED_KERNEL_TIME_H

#include "worker/graded/grading.h"

/*
 * Fails the case if no kernel was launched, or if it misses the problem's threshold. A time that
 * the chip could not reach is taken away, so it meets no threshold and is never ranked.
 */
void kernel_time_judge(struct grading *grading, struct graded_case *test_case);

#endif
