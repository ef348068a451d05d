/* A finding is one remark on the learner's code: {kind, severity, message, file, line, source}. */
#ifndef WORKER_FINDINGS_FINDING_H
#define WORKER_FINDINGS_FINDING_H

#include "common/json.h"

cJSON *finding_new(const char *kind, const char *severity, const struct message *message);
/* Words the finding as one line, "FILE:LINE: message". */
void finding_summarize(const cJSON *finding, struct message *summary);
void finding_explain_unsupported(const char *name, struct message *message);
/* Takes from a finished result the precision hints of whatever gave no wrong answer. */
void finding_drop_needless_hints(cJSON *result);

#endif
