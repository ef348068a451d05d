#include "server/exams/report.h"

#include "server/exams/prospects.h"

static int explain(struct db *db, const struct job_summary *job, const struct job_attempt *attempt,
                   struct message *text, struct message *error)
{
    const struct term *state = attempt_state_term(attempt->report.state);
    message_set_phrase(text, &(struct phrase){state->doc, state->doc_zh});
    if (attempt->report.state != ATTEMPT_COUNTED)
        return 0;
    struct candidate candidate = {attempt->report.exam, attempt->user_id};
    int allowed = (int)attempt->allowed;
    int older =
        allowed ? (int)attempts_count_older(db, candidate, job->problem, attempt->place, error) : 0;
    if (older < 0)
        return -1;
    /* "It counts" reads as good news. */
    bool has_scored = job->score.value > 0;
    if (allowed && has_scored)
        MESSAGE_SET(text, "It counts, as attempt %d of %d.",
                    "已计入成绩：第 %d 次提交，共 %d 次机会。", older + 1, allowed);
    else if (allowed)
        MESSAGE_SET(text, "It used attempt %d of %d, and scored 0.",
                    "已消耗第 %d 次提交（共 %d 次机会），得 0 分。", older + 1, allowed);
    else if (!has_scored)
        MESSAGE_SET(text, "It scored 0.", "本次提交得 0 分。");
    return 0;
}

/* An entered job is a practice run only because its hidden cases were kept from it. */
static void explain_practice(struct message *text)
{
    struct message first = *text;
    message_format(text->en,
                   "%s Only the public cases were run, since an exam limits the attempts at the "
                   "hidden ones.",
                   first.en);
    message_format(text->zh, "%s考试限制了隐藏用例的提交次数，因此只运行了公开用例。", first.zh);
}

/* Returns 1 if cancelling the job now would use one of a limited number of attempts. */
static int is_at_stake(struct db *db, const struct job_summary *job,
                       const struct job_attempt *attempt, struct message *error)
{
    if (!attempt->is_running_cases || !attempt->allowed || job->practice)
        return 0;
    struct entered_job entered = {job->id,      attempt->user_id, job->problem,
                                  job->backend, job->soc,         .arrived_ms = job->created_ms};
    g_autofree struct prospect *prospects = prospects_list(db, &entered, error);
    if (!prospects)
        return -1;
    const struct prospect *own = prospects_find(prospects, attempt->report.exam);
    return own && own->outlook >= OUTLOOK_TAKEN;
}

static int add_attempt(struct db *db, struct job_document *job, const struct job_attempt *attempt,
                       struct message *error)
{
    struct message text;
    int cancel_spends = is_at_stake(db, &job->summary, attempt, error);
    if (cancel_spends < 0 || explain(db, &job->summary, attempt, &text, error) < 0)
        return -1;
    if (job->summary.practice && job->summary.state == JOB_FINISHED)
        explain_practice(&text);
    struct attempt_report *report = attempt_report_copy(&attempt->report);
    phrase_set_message(&report->message, &text);
    report->cancel_spends = cancel_spends;
    LIST_ADD(job->attempts, report);
    return 0;
}

static void add_demand(struct job_document *job, enum demand_kind kind, bool was_reached,
                       bool was_met)
{
    const struct term *words = demand_kind_term(kind);
    enum demand_state state = !was_reached ? DEMAND_NOT_REACHED
                              : was_met    ? DEMAND_PASSED
                                           : DEMAND_FAILED;
    LIST_ADD(job->demands, demand_copy(&(struct demand){kind, state, {words->doc, words->doc_zh}}));
}

/*
 * One launch decides the last two: the aclnn call starts the kernel on recorded tiling data, with
 * none of the learner's host code. So they differ only where the tiling fails.
 */
static void add_demands(struct job_document *job)
{
    enum verdict verdict = job->summary.verdict;
    bool is_accepted = verdict == VERDICT_ACCEPTED, was_built = is_accepted,
         was_launched = is_accepted;
    bool failed_to_build = verdict == VERDICT_COMPILE_ERROR;
    FOR_EACH (stage, job->report.stages)
        was_built |= !failed_to_build && stage->name == STAGE_TILE;
    FOR_EACH (result, job->report.cases)
        was_launched |= !failed_to_build && result->blocks.value > 0;
    bool was_judged = !job->summary.stopped_by && verdict != VERDICT_CANCELLED &&
                      verdict != VERDICT_SYSTEM_ERROR && verdict != VERDICT_UNSUPPORTED;

    add_demand(job, DEMAND_BUILD, was_built || failed_to_build, was_built);
    add_demand(job, DEMAND_KERNEL, was_judged && was_launched, is_accepted);
    add_demand(job, DEMAND_ACLNN, was_judged && was_built, is_accepted);
}

int report_add_exams(struct db *db, struct job_document *job, struct message *error)
{
    cleanup_list(job_attempt) attempts = {0};
    if (attempts_of_job(db, job->summary.id, &attempts, error) < 0)
        return -1;
    FOR_EACH (attempt, attempts)
        if (add_attempt(db, job, attempt, error) < 0)
            return -1;
    if (attempts.count > 0 && job->summary.state == JOB_FINISHED && !job->summary.practice)
        add_demands(job);
    return 0;
}

int report_check_free_cancel(const struct job_document *job, struct message *error)
{
    FOR_EACH (attempt, job->attempts) {
        if (!attempt->cancel_spends)
            continue;
        message_format(error->en,
                       "The job has begun to run its cases, so cancelling it uses an attempt at "
                       "\"%s\" and scores 0.",
                       attempt->title.en);
        message_format(error->zh, "作业已开始运行用例，取消会消耗“%s”的一次提交机会，且得 0 分。",
                       attempt->title.zh);
        return -1;
    }
    return 0;
}
