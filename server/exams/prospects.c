#include "server/exams/prospects.h"

#include "server/exams/judge.h"

static enum outlook find_outlook(const struct entered_job *job, const struct entry_terms *exam,
                                 struct tally older)
{
    int64_t allowed = exam->allowed ?: G_MAXINT64;
    if (exam->state != EXAM_OPEN)
        return exam->state == EXAM_UPCOMING ? OUTLOOK_EARLY : OUTLOOK_LATE;
    if (!judge_backend_fits(job->backend, exam->backend) || !judge_soc_fits(job->soc, exam->soc))
        return OUTLOOK_OTHER_TARGET;
    if (older.used >= allowed)
        return OUTLOOK_SPENT;
    if (older.used + older.pending >= allowed)
        return OUTLOOK_TAKEN;
    return older.used + older.pending + older.unrouted >= allowed ? OUTLOOK_MAY_COUNT
                                                                  : OUTLOOK_COUNTS;
}

static int foresee(struct db *db, const struct entered_job *job, const struct entry_terms *exam,
                   struct prospect *prospect, struct message *error)
{
    struct candidate candidate = {exam->exam_id, job->user_id};
    struct tally older = {0};
    int64_t placed =
        exam->allowed && job->problem ? attempts_count_placed(db, candidate, error) : 0;
    int64_t limit = MIN(exam->allowed ?: G_MAXINT64, exam->attempt_limit ?: G_MAXINT64);
    /* Fewer than the limit cannot be in the way, whatever they are. */
    if (placed < 0 || (placed >= limit &&
                       judge_tally(db, candidate, job->problem, exam->place, &older, error) < 0))
        return -1;
    *prospect = (struct prospect){
        .exam_id = g_intern_string(exam->exam_id),
        .backend = exam->backend,
        .outlook = find_outlook(job, exam, older),
        .closes = exam->closes,
        .is_limited = exam->allowed > 0,
    };
    /* Until the close, an instructor may add attempts. Without one, the last attempt is the end. */
    prospect->can_still_be_sat =
        exam->closes ? prospect->outlook != OUTLOOK_LATE : older.used < exam->attempt_limit;
    return 0;
}

struct prospect *prospects_list(struct db *db, const struct entered_job *job, struct message *error)
{
    cleanup_list(entry_terms) exams = {0};
    if (attempts_list_terms(db, job, &exams, error) < 0)
        return NULL;
    g_autofree struct prospect *prospects = g_new0(struct prospect, exams.count + 1);
    for (size_t i = 0; i < exams.count; i++)
        if (foresee(db, job, exams.items[i], &prospects[i], error) < 0)
            return NULL;
    return g_steal_pointer(&prospects);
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
