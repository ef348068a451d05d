/* The doctor's checks of a backend: its toolkits, driver and chips, and then a real grading. */
#ifndef WORKER_DOCTOR_DOCTOR_BACKEND_H
#define WORKER_DOCTOR_DOCTOR_BACKEND_H

#include "worker/backend/backend.h"

/* Prints a line for each check, and returns how many failed. */
int doctor_check_backend(const struct backend_options *options);

#endif
