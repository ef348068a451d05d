/* Prints a job's findings. A fault that hits several cases is printed once, with their names. */
#ifndef CLIENT_JOBS_REPORT_FINDINGS_H
#define CLIENT_JOBS_REPORT_FINDINGS_H

#include "common/protocol/finding.h"

void report_findings_print(struct finding_list findings);

#endif
