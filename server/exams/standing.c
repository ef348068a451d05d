#include "server/exams/standing.h"

#include <math.h>

#include "server/store/attempts.h"
#include "server/store/exams.h"

/* Sums of weights and thirds fall a hair short of what they mean. */
static const double ROUNDING_SLACK = 1e-9;

double standing_cut_score(double score)
{
    return floor((score + ROUNDING_SLACK) * 100) / 100;
}

struct standing *standing_read(struct db *db, struct candidate candidate, struct message *error)
{
    cleanup_record(standing) standing = NULL;
    if (exams_find_own_terms(db, candidate, &standing, error) == 0 && !standing)
        message_set_english(error, "there is no exam %s", candidate.exam_id);
    if (!standing || attempts_sum_up(db, candidate, &standing->problems, error) < 0)
        return NULL;
    double total = 0;
    FOR_EACH (problem, standing->problems) {
        int64_t left = standing->attempt_limit - problem->attempts_used - problem->attempts_pending;
        total += problem->score.value;
        if (problem->job)
            problem->score = some_number(standing_cut_score(problem->score.value));
        if (standing->attempt_limit)
            problem->attempts_left = some_integer(MAX(left, 0));
    }
    double mean = total / (double)standing->problems.count;
    standing->score = standing_cut_score(mean);
    standing->passed =
        !standing->revoked_certificate && mean + ROUNDING_SLACK >= standing->pass_mark;
    return g_steal_pointer(&standing);
}
