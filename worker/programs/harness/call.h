/* Calls an operator's two aclnn functions, whose parameters are known only at run time. */
#ifndef WORKER_PROGRAMS_HARNESS_CALL_H
#define WORKER_PROGRAMS_HARNESS_CALL_H

#include "worker/programs/harness/device_tensor.h"
#include "worker/programs/harness/plan.h"

/* Runs the plan's operator to its end. Each array is as long as the plan's list. */
enum harness_status call_operator(const struct acl *acl, void *library,
                                  const struct call_plan *plan, const struct device_tensor *inputs,
                                  const struct device_tensor *outputs);

#endif
