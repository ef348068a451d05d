/* The line that `npu-worker doctor` prints for each check. */
#ifndef WORKER_DOCTOR_DOCTOR_REPORT_H
#define WORKER_DOCTOR_DOCTOR_REPORT_H

#include "common/message.h"

enum health {
    HEALTHY,
    DOUBTFUL,
    BROKEN
};

/* Returns `health`. */
enum health doctor_report(enum health health, const char *subject, const struct message *detail);

#endif
