/* The chips' rules that depend on a value, so that the headers cannot refuse them. */
#ifndef MODEL_API_CHIP_RULES_H
#define MODEL_API_CHIP_RULES_H

#include "kernels/interface/npupool/routines.h"
#include "kernels/model/machine/core.h"

const char *chip_rules_routine_name(enum npu_routine routine);
void chip_rules_check_routine(const struct core *core, struct npu_site site,
                              enum npu_routine routine, enum npu_dtype dtype);

#endif
