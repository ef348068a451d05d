/* A job has a finding for each case. A reader wants each fault once, with the cases that met it. */
#ifndef COMMON_PROTOCOL_FAULTS_H
#define COMMON_PROTOCOL_FAULTS_H

#include "common/json.h"

struct fault {
    const cJSON *finding; /* The first, whose words are shown. */
    cJSON *cases;
};

/* Returns an array of `struct fault`, which point into the findings. */
GArray *faults_gather(const cJSON *findings);
/* Tells whether an error among the job's findings already says why this case failed. */
bool faults_explain_case(const cJSON *job, const cJSON *result);

#endif
