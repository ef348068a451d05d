#include "server/exams/entry.h"

#include "common/protocol/soc.h"
#include "server/exams/judge.h"
#include "server/exams/prospects.h"
#include "server/schedule/target.h"
#include "server/store/exams.h"
#include "server/store/workers.h"

/* The job's problem may be no exam's, so a backend that the pool lacks is passed over. */
static enum backend_kind find_exams_backend(const struct prospect *prospects,
                                            struct target_list known, struct job_options wanted)
{
    for (const struct prospect *prospect = prospects; prospect->exam_id; prospect++) {
        enum backend_kind backend;
        struct message ignored;
        wanted.backend = prospect->backend;
        if (prospect->outlook > OUTLOOK_LATE && prospect->backend &&
            target_choose_backend(known, &wanted, &backend, &ignored) == 0)
            return backend;
    }
    return BACKEND_NONE;
}

int entry_plan(struct db *db, struct new_job *job, struct message *error)
{
    const struct job_options *asked = &job->asked->options;
    if (!prospects_apply_to(asked))
        return 0;
    struct entered_job entered = prospects_job_of(asked, job->user_id, job->arrived_ms);
    g_autofree struct prospect *prospects = prospects_list(db, &entered, error);
    cleanup_list(target) known = {0};
    if (!prospects || workers_list_targets(db, &known, error) < 0)
        return -1;
    if (!asked->backend)
        job->backend = find_exams_backend(prospects, known, *asked) ?: job->backend;
    for (const struct prospect *prospect = prospects; prospect->exam_id; prospect++)
        if (asked->problem && prospect_may_count(prospect) && prospect->closes &&
            judge_backend_fits(job->backend, prospect->backend))
            job->priority = PRIORITY_EXAM;
    return 0;
}

static const char *find_soc(struct text_list wanted_socs, struct text_list socs)
{
    FOR_EACH (wanted, wanted_socs)
        FOR_EACH (name, socs)
            if (judge_soc_fits(name, wanted))
                return soc_find(name)->name;
    return NULL;
}

int entry_take_exams_soc(struct db *db, const char *job_id, struct text_list socs,
                         struct assignment *assignment, struct message *error)
{
    cleanup_list(text) wanted = {0};
    if (assignment->problem &&
        exams_list_socs(db, job_id, assignment->problem->id, &wanted, error) < 0)
        return -1;
    const char *soc = find_soc(wanted, socs);
    if (soc) {
        text_set(&assignment->soc, soc);
        /* They explain the choice that this one overrules. */
        note_list_clear(&assignment->notes);
    }
    return 0;
}

static int decide_cases(struct db *db, const struct entered_job *job, const struct problem *problem,
                        struct message *error)
{
    if (!problem_has_hidden_cases(problem))
        return CASES_ALL;
    if (job->is_practice)
        return CASES_PUBLIC;
    g_autofree struct prospect *prospects = prospects_list(db, job, error);
    return prospects ? (int)prospects_decide_cases(prospects) : -1;
}

int entry_guard_hidden_cases(struct server *server, const char *job_id,
                             struct assignment *assignment, struct message *error)
{
    cleanup_record(entered_job) job = NULL;
    if (attempts_find_job(server->db, job_id, &job, error) < 0)
        return -1;
    if (!job)
        return 1;
    int cases = decide_cases(server->db, job, assignment->problem, error);
    if (cases < 0 || cases == CASES_UNDECIDED)
        return cases < 0 ? -1 : 0;
    if (cases == CASES_PUBLIC) {
        problem_drop_hidden_cases(assignment->problem);
        if (attempts_make_practice(server->db, job_id, error) < 0)
            return -1;
    }
    return judge_release_held_jobs(server, job->user_id, error) < 0 ? -1 : 1;
}
