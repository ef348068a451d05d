/* What a check saw in a job's code. */
#ifndef COMMON_PROTOCOL_FINDING_H
#define COMMON_PROTOCOL_FINDING_H

#include "common/protocol/finding_kind.h"

#define DECLARATIONS "common/protocol/finding.def"
#include "common/record/declare.h"

/* Words it in one line, after its file and line. */
void finding_summarize(const struct finding *finding, struct message *summary);

#endif
