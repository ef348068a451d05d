/* What a job that has not finished is going to be for each of its owner's exams. */
#ifndef SERVER_EXAMS_PROSPECTS_H
#define SERVER_EXAMS_PROSPECTS_H

#include "server/store/attempts.h"

/* From the worst to the best. */
enum outlook {
    OUTLOOK_NOT_ENTERED,
    OUTLOOK_EARLY,
    OUTLOOK_LATE,
    OUTLOOK_OTHER_TARGET,
    OUTLOOK_SPENT,     /* Older jobs have used the attempts. */
    OUTLOOK_TAKEN,     /* They will, unless one of them turns out to be free. */
    OUTLOOK_MAY_COUNT, /* They may, if those that name no problem turn out to be at this one. */
    OUTLOOK_COUNTS,
};

struct prospect {
    const char *exam_id;       /* It is interned. */
    enum backend_kind backend; /* The exam's. */
    enum outlook outlook;
    bool closes;
    bool is_limited;
    bool can_still_be_sat;
};

static inline bool prospect_may_count(const struct prospect *prospect)
{
    return prospect->outlook >= OUTLOOK_MAY_COUNT;
}

/* Tells whether such a job is entered for exams. */
static inline bool prospects_apply_to(const struct job_options *asked)
{
    return asked->kind == JOB_SUBMIT && !asked->practice && !asked->label;
}

/* It borrows from the options. */
static inline struct entered_job prospects_job_of(const struct job_options *asked, int64_t user_id,
                                                  int64_t arrived_ms)
{
    return (struct entered_job){NULL,           user_id,    asked->problem,
                                asked->backend, asked->soc, .arrived_ms = arrived_ms};
}

/* Returns a list that ends in an empty row, for g_free. The exam that closes first is in front. */
struct prospect *prospects_list(struct db *db, const struct entered_job *job,
                                struct message *error);
/* Returns NULL if the job is not entered for the exam. */
const struct prospect *prospects_find(const struct prospect *prospects, const char *exam_id);

enum cases {
    CASES_ALL,
    CASES_PUBLIC,
    CASES_UNDECIDED, /* It depends on how older jobs end. */
};

/*
 * While a learner can sit an exam with a limit, the hidden cases of its problems are for attempts
 * alone. One at another exam will do, if that has a limit or a closing time.
 */
enum cases prospects_decide_cases(const struct prospect *prospects);

#endif
