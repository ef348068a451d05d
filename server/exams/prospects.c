#include "server/exams/prospects.h"

#include "server/exams/judge.h"

static enum outlook find_outlook(const struct entrant *job, const cJSON *exam, struct tally older)
{
    const char *state = json_string(exam, "state", "");
    int64_t allowed = json_integer(exam, "allowed", G_MAXINT64);
    if (!g_str_equal(state, "open"))
        return g_str_equal(state, "upcoming") ? OUTLOOK_EARLY : OUTLOOK_LATE;
    if (!judge_target_fits(job->target, target_of(exam)))
        return OUTLOOK_OTHER_TARGET;
    if (older.used >= allowed)
        return OUTLOOK_SPENT;
    if (older.used + older.pending >= allowed)
        return OUTLOOK_TAKEN;
    return older.used + older.pending + older.unrouted >= allowed ? OUTLOOK_MAY_COUNT
                                                                  : OUTLOOK_COUNTS;
}

static int foresee(struct db *db, const struct entrant *job, const cJSON *exam,
                   struct prospect *prospect, struct message *error)
{
    struct candidate candidate = {json_string(exam, "id", ""), job->user_id};
    struct attempt_order place = {json_integer(exam, "order_ms", job->arrived_ms),
                                  json_integer(exam, "job_number", 0)};
    struct tally older = {0};
    bool is_limited = cJSON_IsNumber(json_member(exam, "allowed"));
    int64_t placed = is_limited && job->problem ? attempts_count_placed(db, candidate, error) : 0;
    int64_t limit = MIN(json_integer(exam, "allowed", G_MAXINT64),
                        json_integer(exam, "attempt_limit", G_MAXINT64));
    /* Fewer than the limit cannot be in the way, whatever they are. */
    if (placed < 0 ||
        (placed >= limit && judge_tally(db, candidate, job->problem, place, &older, error) < 0))
        return -1;
    *prospect = (struct prospect){
        .exam_id = g_intern_string(candidate.exam_id),
        .backend = target_of(exam).backend,
        .outlook = find_outlook(job, exam, older),
        .closes = cJSON_IsNumber(json_member(exam, "closes_ms")),
        .is_limited = is_limited,
    };
    /* Until the close, an instructor may add attempts. Without one, the last attempt is the end. */
    prospect->can_still_be_sat = prospect->closes
                                     ? prospect->outlook != OUTLOOK_LATE
                                     : older.used < json_integer(exam, "attempt_limit", 0);
    return 0;
}

struct prospect *prospects_list(struct db *db, const struct entrant *job, struct message *error)
{
    g_autoptr(cJSON) exams = exams_list_own(db, job, error);
    g_autofree struct prospect *prospects = g_new0(struct prospect, cJSON_GetArraySize(exams) + 1);
    struct prospect *next = prospects;
    const cJSON *exam;
    cJSON_ArrayForEach (exam, exams)
        if (foresee(db, job, exam, next++, error) < 0)
            return NULL;
    return exams ? g_steal_pointer(&prospects) : NULL;
}

const struct prospect *prospects_find(const struct prospect *prospects, const char *exam_id)
{
    for (const struct prospect *prospect = prospects; prospect->exam_id; prospect++)
        if (g_str_equal(prospect->exam_id, exam_id))
            return prospect;
    return NULL;
}

enum cases prospects_decide_cases(const struct prospect *prospects)
{
    enum outlook best = OUTLOOK_NOT_ENTERED;
    bool is_guarded = false;
    for (const struct prospect *prospect = prospects; prospect->exam_id; prospect++) {
        is_guarded |= prospect->is_limited && prospect->can_still_be_sat;
        if (prospect->is_limited || prospect->closes)
            best = MAX(best, prospect->outlook);
    }
    if (!is_guarded || best == OUTLOOK_COUNTS)
        return CASES_ALL;
    return best >= OUTLOOK_TAKEN ? CASES_UNDECIDED : CASES_PUBLIC;
}
