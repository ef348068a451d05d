/*
 * What the model tells the user: on standard error, and as JSON lines in the file that
 * NPUPOOL_REPORT names. A fault that a loop or many cores repeat is one finding with a count.
 */
#ifndef MODEL_MACHINE_REPORT_H
#define MODEL_MACHINE_REPORT_H

#include "common/protocol/finding.h"
#include "kernels/model/machine/scheduler.h"

/* Counts the finding. The first time, returns the message for the caller to fill in. */
__attribute__((cold)) struct message *report_count(const struct core *core, struct npu_site site,
                                                   enum finding_kind kind, enum severity severity);
/* The same for a finding that is judged when its cores have ended. */
struct message *report_count_times(uint32_t block, struct npu_site site, enum finding_kind kind,
                                   enum severity severity, uint64_t times);

/* The same for a `misuse`, of which a line may have one for each rule. */
struct message *report_count_breach(const struct core *core, struct npu_site site,
                                    enum severity severity, int rule);

#define REPORT(core, site, kind, severity, ...)                                                    \
    do {                                                                                           \
        struct message *new_finding = report_count(core, site, kind, severity);                    \
        if (new_finding)                                                                           \
            MESSAGE_SET(new_finding, __VA_ARGS__);                                                 \
    } while (0)

/* Reports a fault after which a card would not go on, and stops the launch. */
#define REPORT_AND_STOP(core, site, kind, ...)                                                     \
    do {                                                                                           \
        REPORT(core, site, kind, SEVERITY_ERROR, __VA_ARGS__);                                     \
        scheduler_stop();                                                                          \
    } while (0)

/* A site with no file is unknown. */
void report_crash(struct npu_site site, const struct message *message);
/* Writes out the findings so far, and forgets them. */
void report_flush(void);
/* Writes out the launch, after its findings. */
void report_launch(const struct npu_launch *launch);

#endif
