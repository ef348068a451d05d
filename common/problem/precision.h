/* The named rules that say whether an output is close enough. See docs/reference/precision.md. */
#ifndef COMMON_PROBLEM_PRECISION_H
#define COMMON_PROBLEM_PRECISION_H

#include <stdbool.h>
#include <stddef.h>

#include "common/dtype.h"
#include "common/message.h"
#include "common/problem/shares.h"

struct precision_rule;

struct precision_value {
    double expected;
    double actual;
    double tolerance; /* The reference's, under a rule that needs one. */
};

/* One output's errors so far. Set the first three members and zero the rest. */
struct precision_tally {
    const struct precision_rule *rule;
    enum dtype dtype; /* A floating-point type. */
    double divisor_offset;

    size_t count;
    size_t over_absolute; /* Over the rule's limit on absolute error. */
    size_t over_relative; /* Over its limit on relative error. */
    size_t over_cap;      /* So far off that no allowance covers them. */
    double relative_sum;
    /* The errors behind the three counts, as shares of their limits. */
    struct shares absolute_shares, relative_shares;
    double largest_cap_share;
};

const struct precision_rule *precision_find(const char *name);
/* Whether the problem's reference gives each value a tolerance of its own. */
bool precision_needs_tolerances(const struct precision_rule *rule);
/* Returns the rules' names in one line, for g_free. */
char *precision_list_names(void);

/*
 * Counts one value. Returns 0 if it matches, else how far off it is, for ranking. NaN matches only
 * NaN, and an infinity only itself.
 */
double precision_add(struct precision_tally *tally, struct precision_value value);
/* Fails, giving the counts, when the values so far break the rule. */
int precision_judge(const struct precision_tally *tally, struct message *error);
/*
 * Returns the share of the rule's limits that the errors so far use: 1 is at the limit, and
 * nothing is above SHARES_LARGEST.
 */
double precision_limit_used(const struct precision_tally *tally);

#endif
