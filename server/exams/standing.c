#include "server/exams/standing.h"

#include <math.h>

#include "server/store/exams.h"

/* Sums of weights and thirds fall a hair short of what they mean. */
static const double ROUNDING_SLACK = 1e-9;

double standing_cut_score(double score)
{
    return floor((score + ROUNDING_SLACK) * 100) / 100;
}

static cJSON *attempts_left(const cJSON *standing, const cJSON *problem)
{
    if (!cJSON_IsNumber(json_member(standing, "attempt_limit")))
        return cJSON_CreateNull();
    double taken =
        json_number(problem, "attempts_used", 0) + json_number(problem, "attempts_pending", 0);
    return cJSON_CreateNumber(MAX(json_number(standing, "attempt_limit", 0) - taken, 0));
}

cJSON *standing_describe(struct db *db, struct candidate candidate, struct message *error)
{
    g_autoptr(cJSON) standing = NULL;
    g_autoptr(cJSON) problems = attempts_sum_up(db, candidate, error);
    if (!problems || exams_find_own_terms(db, candidate, &standing, error) < 0)
        return NULL;
    if (!standing) {
        message_set_english(error, "there is no exam %s", candidate.exam_id);
        return NULL;
    }
    double total = 0;
    cJSON *problem;
    cJSON_ArrayForEach (problem, problems) {
        double score = json_number(problem, "score", 0);
        total += score;
        if (json_string(problem, "job", NULL))
            json_set(problem, "score", cJSON_CreateNumber(standing_cut_score(score)));
        json_set(problem, "attempts_left", attempts_left(standing, problem));
    }
    double mean = total / cJSON_GetArraySize(problems);
    json_set(standing, "score", cJSON_CreateNumber(standing_cut_score(mean)));
    cJSON_AddBoolToObject(standing, "passed",
                          !json_string(standing, "revoked_certificate", NULL) &&
                              mean + ROUNDING_SLACK >= json_number(standing, "pass_mark", 100));
    json_set(standing, "problems", g_steal_pointer(&problems));
    return g_steal_pointer(&standing);
}

cJSON *standing_list(struct db *db, const char *exam_id, struct message *error)
{
    g_autoptr(cJSON) learners = exams_list_learners(db, exam_id, error);
    if (!learners)
        return NULL;
    g_autoptr(cJSON) standings = cJSON_CreateArray();
    const cJSON *learner;
    cJSON_ArrayForEach (learner, learners) {
        struct candidate candidate = {exam_id, json_integer(learner, "user_id", 0)};
        cJSON *standing = standing_describe(db, candidate, error);
        if (!standing)
            return NULL;
        cJSON_AddItemToArray(standings, standing);
    }
    return g_steal_pointer(&standings);
}
