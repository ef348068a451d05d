/* The vendor's two layouts of results. `records` is the folder that the model wrote in. */
#ifndef MSPROF_REPORTS_H
#define MSPROF_REPORTS_H

#include "kernels/toolkit/msprof/launch.h"
#include "kernels/toolkit/msprof/options.h"

struct results {
    const cJSON *launches;
    const char *records;
    const char *folder;
    const char *stamp; /* The date and time, as file names carry it. */
};

/* Writes what `msprof --application` does: one row for each launch. */
int application_report_write(const struct results *results, struct message *error);
/* Writes what `msprof op` does: a folder for each chosen launch, with one row for each core. */
int operator_report_write(const struct results *results, const struct options *options,
                          struct message *error);

#endif
