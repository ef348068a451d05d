/* A job has a finding for each case. A reader wants each fault once, with the cases that met it. */
#ifndef COMMON_PROTOCOL_FAULTS_H
#define COMMON_PROTOCOL_FAULTS_H

#include "common/protocol/result.h"

struct fault {
    const struct finding *finding; /* The first, whose words are shown. */
    struct text_list cases;
};

/* Returns an array of `struct fault`, which point into the findings. */
GArray *faults_gather(struct finding_list findings);
/* Tells whether an error among the findings already says why this case failed. */
bool faults_explain_case(struct finding_list findings, const struct case_result *result);

#endif
