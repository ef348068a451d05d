/* `npu-worker doctor`: tries what a job needs of this host, and says how to fix what fails. */
#ifndef WORKER_DOCTOR_DOCTOR_H
#define WORKER_DOCTOR_DOCTOR_H

#include "worker/backend/backend.h"

/* Prints a line for each check, and returns the exit status: 0 if jobs can run here. */
int doctor_run(const struct backend_options *options);

#endif
