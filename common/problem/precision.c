#include "common/problem/precision.h"

#include <math.h>

#include "common/float16.h"

enum {
    CAP_ULPS = 32,
    MAXIMUM_TO_MEAN = 10,
    MIXED_ALLOWED_PERCENT = 1,
    TRAINING_CAP_TO_LIMIT = 10,
};

static const double RELATIVE_DIVISOR_OFFSET = 1e-7;

struct limits {
    int fraction_bits;
    double smallest_normal;
    struct {
        double relative, absolute, cap;
    } mixed;
    struct {
        double mean, small_value, small_error;
    } relative;
    double training;
};

static const struct limits *limits_of(enum dtype dtype)
{
    static const struct limits FLOAT16 = {
        10, 0x1p-14, {0x1p-9, 0x1p-9, 0.1}, {0x1p-10, 0x1p-11, 0x1p-16}, 1e-3};
    static const struct limits BFLOAT16 = {
        7, 0x1p-126, {0x1p-6, 0x1p-6, 1}, {0x1p-7, 0x1p-8, 0x1p-16}, 8e-3};
    static const struct limits FLOAT32 = {
        23, 0x1p-126, {0x1p-10, 0x1p-16, 0.01}, {0x1p-13, 0x1p-14, 0x1p-30}, 1e-4};
    if (dtype == DTYPE_FLOAT16)
        return &FLOAT16;
    return dtype == DTYPE_BFLOAT16 ? &BFLOAT16 : &FLOAT32;
}

static double unit_in_last_place(enum dtype dtype, double value)
{
    const struct limits *limits = limits_of(dtype);
    return ldexp(1, ilogb(fmax(fabs(value), limits->smallest_normal)) - limits->fraction_bits);
}

/* Returns whether the error is over the cap. */
static bool add_cap_share(struct precision_tally *tally, double share)
{
    tally->largest_cap_share = MAX(tally->largest_cap_share, share);
    tally->over_cap += share > 1;
    return share > 1;
}

static double add_mixed(struct precision_tally *tally, struct precision_value value)
{
    const struct limits *limits = limits_of(tally->dtype);
    double difference = fabs(value.actual - value.expected);
    double allowed = limits->mixed.absolute + limits->mixed.relative * fabs(value.expected);
    double cap = limits->mixed.cap;
    if (difference > cap * MIN(tally->largest_cap_share, 1)) /* The others change nothing. */
        cap = fmax(cap, CAP_ULPS * unit_in_last_place(tally->dtype, value.expected));
    bool over_cap = add_cap_share(tally, difference / cap);
    tally->over_absolute += difference > allowed;
    shares_add(&tally->absolute_shares, difference / allowed);
    return over_cap || difference > allowed ? difference / allowed : 0;
}

static size_t mixed_allowance(const struct precision_tally *tally)
{
    return tally->count * MIXED_ALLOWED_PERCENT / 100;
}

static double measure_mixed(const struct precision_tally *tally)
{
    return shares_largest(&tally->absolute_shares, mixed_allowance(tally));
}

static int judge_mixed(const struct precision_tally *tally, struct message *error)
{
    if (tally->over_absolute > mixed_allowance(tally))
        return FAIL(error, "%zu of %zu values are outside the tolerance, and %d%% may be.",
                    "%2$zu 个值中有 %1$zu 个超出容差，最多允许 %3$d%%。", tally->over_absolute,
                    tally->count, MIXED_ALLOWED_PERCENT);
    if (tally->over_cap > 0)
        return FAIL(error, "%zu of %zu values are off by more than the cap, and none may be.",
                    "%2$zu 个值中有 %1$zu 个的误差超过上限，一个也不允许。", tally->over_cap,
                    tally->count);
    return 0;
}

static double add_relative(struct precision_tally *tally, struct precision_value value)
{
    const struct limits *limits = limits_of(tally->dtype);
    double difference = fabs(value.actual - value.expected);
    /* Near zero, rounding to the output's type alone gives a large relative error. */
    if (fabs(value.expected) < limits->relative.small_value &&
        difference <= limits->relative.small_error)
        return 0;
    double relative = difference / (fabs(value.expected) + RELATIVE_DIVISOR_OFFSET);
    tally->relative_sum += relative;
    add_cap_share(tally, relative / (MAXIMUM_TO_MEAN * limits->relative.mean));
    return relative >= limits->relative.mean ? relative : 0;
}

static double measure_relative(const struct precision_tally *tally)
{
    return tally->relative_sum / (double)tally->count / limits_of(tally->dtype)->relative.mean;
}

static int judge_relative(const struct precision_tally *tally, struct message *error)
{
    double limit = limits_of(tally->dtype)->relative.mean;
    double mean = tally->relative_sum / (double)tally->count;
    if (tally->over_cap > 0)
        return FAIL(error, "%zu of %zu values have a relative error of %.3g or more.",
                    "%2$zu 个值中有 %1$zu 个的相对误差不小于 %3$.3g。", tally->over_cap,
                    tally->count, MAXIMUM_TO_MEAN * limit);
    if (mean >= limit)
        return FAIL(error, "the mean relative error is %.3g, and must be below %.3g.",
                    "平均相对误差为 %.3g，必须小于 %.3g。", mean, limit);
    return 0;
}

/* Rounds one step as NumPy does in the output's type. It has no bfloat16, so float32 stands in. */
static double round_step(enum dtype dtype, double value)
{
    if (dtype == DTYPE_FLOAT16)
        return float16_to_float(float16_from_float((float)value));
    return dtype == DTYPE_FLOAT64 ? value : (float)value;
}

static double add_training(struct precision_tally *tally, struct precision_value value)
{
    enum dtype dtype = tally->dtype;
    double limit = round_step(dtype, limits_of(dtype)->training);
    double golden = round_step(dtype, value.expected);
    double difference = fabs(round_step(dtype, value.actual - golden));
    if (difference == 0)
        return 0;
    double larger = fmax(fabs(value.actual), fabs(golden));
    double divisor = round_step(dtype, larger + round_step(dtype, tally->divisor_offset));
    bool over_absolute = difference > limit;
    double relative = round_step(dtype, difference / divisor);
    bool over_relative = relative > limit;
    tally->over_absolute += over_absolute;
    tally->over_relative += over_relative;
    shares_add(&tally->absolute_shares, difference / limit);
    /* One rounding step is always just inside the relative limit, and tells of no risk. */
    if (over_relative || difference > unit_in_last_place(dtype, larger))
        shares_add(&tally->relative_shares, relative / limit);
    add_cap_share(tally, fmin(difference, relative) / (TRAINING_CAP_TO_LIMIT * limit));
    /* One rounding step of a large value is over the absolute limit, and is no fault to show. */
    return over_absolute && over_relative ? fmin(difference, relative) : 0;
}

static size_t training_allowance(const struct precision_tally *tally)
{
    return (size_t)((double)tally->count * limits_of(tally->dtype)->training);
}

static double measure_training(const struct precision_tally *tally)
{
    return fmin(shares_largest(&tally->absolute_shares, training_allowance(tally)),
                shares_largest(&tally->relative_shares, training_allowance(tally)));
}

static int judge_training(const struct precision_tally *tally, struct message *error)
{
    double limit = limits_of(tally->dtype)->training;
    size_t allowed = training_allowance(tally);
    if (tally->over_absolute > allowed && tally->over_relative > allowed)
        return FAIL(error,
                    "of %zu values, %zu have an absolute error and %zu a relative error above %g. "
                    "One of these counts must be %zu or less.",
                    "%zu 个值中，%zu 个的绝对误差、%zu 个的相对误差大于 %g。"
                    "两者至少要有一个不超过 %zu。",
                    tally->count, tally->over_absolute, tally->over_relative, limit, allowed);
    if (tally->over_cap > 0)
        return FAIL(error,
                    "%zu of %zu values have both an absolute and a relative error above %g, "
                    "and none may.",
                    "%2$zu 个值中有 %1$zu 个的绝对误差和相对误差都大于 %3$g，一个也不允许。",
                    tally->over_cap, tally->count, TRAINING_CAP_TO_LIMIT * limit);
    return 0;
}

static double add_bounded(struct precision_tally *tally, struct precision_value value)
{
    double allowed = value.tolerance + unit_in_last_place(tally->dtype, value.expected);
    double share = fabs(value.actual - value.expected) / allowed;
    return add_cap_share(tally, share) ? share : 0;
}

static int judge_bounded(const struct precision_tally *tally, struct message *error)
{
    if (tally->over_cap > 0)
        return FAIL(error, "%zu of %zu values are outside the error bound, and none may be.",
                    "%2$zu 个值中有 %1$zu 个超出误差界，一个也不允许。", tally->over_cap,
                    tally->count);
    return 0;
}

static double add_exact(struct precision_tally *tally, struct precision_value value)
{
    double element; /* It has room for any type. */
    dtype_store(tally->dtype, &element, value.expected);
    double difference = fabs(value.actual - dtype_load(tally->dtype, &element));
    add_cap_share(tally, difference > 0 ? INFINITY : 0);
    return difference;
}

static int judge_exact(const struct precision_tally *tally, struct message *error)
{
    if (tally->over_cap > 0)
        return FAIL(error, "%zu of %zu values differ, and all must be exact.",
                    "%2$zu 个值中有 %1$zu 个不相等，必须完全一致。", tally->over_cap, tally->count);
    return 0;
}

struct precision_rule {
    const char *name;
    /* Takes finite values only. */
    double (*add)(struct precision_tally *tally, struct precision_value value);
    int (*judge)(const struct precision_tally *tally, struct message *error);
    /* Returns the share used of the limits other than the cap, if the rule has any. */
    double (*measure)(const struct precision_tally *tally);
};

static const struct precision_rule RULES[] = {
    {"mixed_tolerance", add_mixed, judge_mixed, measure_mixed},
    {"relative_error", add_relative, judge_relative, measure_relative},
    {"training_sample", add_training, judge_training, measure_training},
    {"error_bound", add_bounded, judge_bounded, NULL},
    {"exact", add_exact, judge_exact, NULL},
};

const struct precision_rule *precision_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        if (g_str_equal(name, RULES[i].name))
            return &RULES[i];
    return NULL;
}

bool precision_needs_tolerances(const struct precision_rule *rule)
{
    return rule->add == add_bounded;
}

char *precision_list_names(void)
{
    GString *names = g_string_new(RULES[0].name);
    for (size_t i = 1; i < G_N_ELEMENTS(RULES); i++)
        g_string_append_printf(names, ", %s", RULES[i].name);
    return g_string_free(names, false);
}

double precision_add(struct precision_tally *tally, struct precision_value value)
{
    tally->count++;
    if (value.expected == value.actual || (isnan(value.expected) && isnan(value.actual)))
        return 0;
    if (isfinite(value.expected) && isfinite(value.actual))
        return tally->rule->add(tally, value);
    tally->over_absolute++;
    tally->over_relative++;
    add_cap_share(tally, INFINITY);
    return INFINITY;
}

int precision_judge(const struct precision_tally *tally, struct message *error)
{
    return tally->rule->judge(tally, error);
}

double precision_limit_used(const struct precision_tally *tally)
{
    double share = tally->rule->measure ? tally->rule->measure(tally) : 0;
    return fmin(fmax(share, tally->largest_cap_share), SHARES_LARGEST);
}
