/* The constraints that a header tests itself, since they concern a template's settings. */
#ifndef NPUPOOL_CALL_RULES_H
#define NPUPOOL_CALL_RULES_H

#include "routines.h"

enum npu_call_rule {
#define NPU_CALL_RULE(id, ...) NPU_RULE_##id,
#include "call_rules.def"
#undef NPU_CALL_RULE
    NPU_CALL_RULE_COUNT,
};

struct npu_breach {
    enum npu_call_rule rule;
    int64_t numbers[3]; /* For its message. */
};

#ifdef __cplusplus

namespace npupool
{

inline void report_breach(npu_site site, npu_call_rule rule, int64_t a = 0, int64_t b = 0,
                          int64_t c = 0)
{
    const npu_breach breach = {rule, {a, b, c}};
    npu_report_breach(site, &breach);
}

} // namespace npupool

/* In a function that has `site`. Up to three numbers may follow the condition. */
#define NPU_DEMAND(id, condition, ...)                                                             \
    ((condition) ? void() : ::npupool::report_breach(site, NPU_RULE_##id, ##__VA_ARGS__))
#endif

#endif
