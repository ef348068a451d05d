/* Makes the findings of common/protocol/finding.h, and weeds them. */
#ifndef WORKER_FINDINGS_FINDING_H
#define WORKER_FINDINGS_FINDING_H

#include "common/protocol/result.h"

struct finding *finding_make(enum finding_kind kind, enum severity severity,
                             const struct message *message);
/* Gives the verdict that an error of this kind earns a case. */
enum verdict finding_verdict(const struct finding *finding);
void finding_explain_unsupported(const char *name, struct message *message);
/* Takes from a finished result the precision hints of whatever gave no wrong answer. */
void finding_drop_needless_hints(struct job_result *result);

#endif
