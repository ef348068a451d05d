#include "server/exams/judge.h"

#include "common/protocol/soc.h"
#include "server/exams/certify.h"
#include "server/schedule/dispatch.h"

bool judge_backend_fits(enum backend_kind job, enum backend_kind exam)
{
    return !job || !exam || job == exam;
}

bool judge_soc_fits(const char *job, const char *exam)
{
    const struct soc *soc = job ? soc_find(job) : NULL;
    return !soc || !exam || soc_matches(soc, exam);
}

/* Returns none for an attempt that meets the exam's terms, or still may. */
static enum attempt_state find_misfit(const struct attempt *attempt)
{
    if (!attempt->is_related)
        return ATTEMPT_UNRELATED;
    if (attempt->exam_state != EXAM_OPEN)
        return attempt->exam_state == EXAM_UPCOMING ? ATTEMPT_EARLY : ATTEMPT_LATE;
    /* A job that asked for a family may yet get the exam's chip. */
    bool soc_fits = judge_soc_fits(attempt->soc, attempt->exam_soc) ||
                    judge_soc_fits(attempt->exam_soc, attempt->soc);
    return soc_fits && judge_backend_fits(attempt->backend, attempt->exam_backend)
               ? ATTEMPT_NONE
               : ATTEMPT_OTHER_TARGET;
}

static void add_to_tally(struct tally *tally, const struct attempt *attempt,
                         enum attempt_state state)
{
    if (state == ATTEMPT_COUNTED)
        tally->used++;
    else if (state == ATTEMPT_PENDING && !attempt->is_free && !find_misfit(attempt))
        ++*(attempt->problem ? &tally->pending : &tally->unrouted);
}

static bool comes_before(const struct attempt *attempt, struct attempt_order place)
{
    struct attempt_order own = attempt->place;
    if (!place.job_number)
        return own.order_ms <= place.order_ms || attempt->state == ATTEMPT_COUNTED;
    return own.order_ms < place.order_ms ||
           (own.order_ms == place.order_ms && own.job_number < place.job_number);
}

int judge_tally(struct db *db, struct candidate candidate, const char *problem,
                struct attempt_order before, struct tally *tally, struct message *error)
{
    *tally = (struct tally){0};
    cleanup_list(attempt) attempts = {0};
    if (attempts_list(db, candidate, ATTEMPTS_PLACED, &attempts, error) < 0)
        return -1;
    FOR_EACH (attempt, attempts)
        if (comes_before(attempt, before) && g_str_equal(attempt->problem ?: problem, problem))
            add_to_tally(tally, attempt, attempt->state);
    return 0;
}

/* A regrade can give a result to a free job that was not cancelled, so that needs a place too. */
static bool needs_place(const struct attempt *attempt)
{
    return attempt->allowed > 0 && !(attempt->is_free && attempt->is_cancelled);
}

static enum attempt_state decide(const struct attempt *attempt, int64_t used, int64_t pending)
{
    if (!attempt->is_finished)
        return ATTEMPT_PENDING;
    enum attempt_state misfit = find_misfit(attempt);
    if (misfit)
        return misfit;
    enum attempt_state within_limit = attempt->is_free ? ATTEMPT_FREE : ATTEMPT_COUNTED;
    if (!needs_place(attempt))
        return within_limit;
    if (used >= attempt->allowed)
        return ATTEMPT_OVER_LIMIT;
    return used + pending >= attempt->allowed ? ATTEMPT_PENDING : within_limit;
}

/* The tallies are by problem. That of "" has the attempts whose problem is not known. */
static struct tally *tally_of(GHashTable *tallies, const char *problem)
{
    if (!g_hash_table_contains(tallies, problem))
        g_hash_table_insert(tallies, (char *)problem, g_new0(struct tally, 1));
    return g_hash_table_lookup(tallies, problem);
}

/* Returns the number of attempts that have come to count. */
static int judge_in_order(struct db *db, const char *exam_id, struct attempt_list attempts,
                          struct message *error)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    int newly_counted = 0;
    FOR_EACH (attempt, attempts) {
        struct tally *tally = tally_of(tallies, attempt->problem ?: "");
        enum attempt_state state =
            decide(attempt, tally->used, tally->pending + tally_of(tallies, "")->unrouted);
        add_to_tally(tally, attempt, state);
        if (state == attempt->state)
            continue;
        if (attempts_set_state(db, exam_id, attempt->place.job_number, state, error) < 0)
            return -1;
        newly_counted += state == ATTEMPT_COUNTED || attempt->stays_free;
    }
    return newly_counted;
}

int judge_release_held_jobs(struct server *server, int64_t user_id, struct message *error)
{
    cleanup_list(text) job_ids = {0};
    if (attempts_list_returned(server->db, user_id, &job_ids, error) < 0)
        return -1;
    FOR_EACH (job_id, job_ids)
        dispatch_note_job(server, job_id, user_id);
    return 0;
}

/* The other attempts, which may be very many, are read only if one that is due depends on them. */
static int judge_due(struct db *db, struct candidate candidate, struct message *error)
{
    cleanup_list(attempt) due = {0};
    cleanup_list(attempt) placed = {0};
    if (attempts_list(db, candidate, ATTEMPTS_DUE, &due, error) < 0)
        return -1;
    bool needs_others = false;
    FOR_EACH (attempt, due)
        needs_others |= needs_place(attempt);
    if (needs_others && attempts_list(db, candidate, ATTEMPTS_PLACED, &placed, error) < 0)
        return -1;
    int newly_counted = judge_in_order(db, candidate.exam_id, needs_others ? placed : due, error);
    return newly_counted > 0 ? certify(db, candidate, error) : newly_counted;
}

int judge_finished_jobs(struct server *server, struct text_list job_ids, struct message *error)
{
    cleanup_list(candidate) candidates = {0};
    if (attempts_list_candidates(server->db, job_ids, &candidates, error) < 0)
        return -1;
    FOR_EACH (candidate, candidates)
        if (judge_due(server->db, *candidate, error) < 0 ||
            judge_release_held_jobs(server, candidate->user_id, error) < 0)
            return -1;
    return 0;
}

int judge_afresh(struct db *db, struct candidate candidate, struct message *error)
{
    cleanup_list(attempt) attempts = {0};
    if (attempts_list(db, candidate, ATTEMPTS_ALL, &attempts, error) < 0 ||
        judge_in_order(db, candidate.exam_id, attempts, error) < 0)
        return -1;
    return certify(db, candidate, error);
}
