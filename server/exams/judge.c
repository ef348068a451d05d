#include "server/exams/judge.h"

#include "common/protocol/soc.h"
#include "server/exams/certify.h"
#include "server/schedule/dispatch.h"

bool judge_target_fits(struct target job, struct target exam)
{
    const struct soc *soc = job.soc ? soc_find(job.soc) : NULL;
    return (!job.backend || !exam.backend || job.backend == exam.backend) &&
           (!soc || !exam.soc || soc_matches(soc, exam.soc));
}

/* Returns NULL for an attempt that meets the exam's terms, or still may. */
static const char *find_misfit(const cJSON *attempt)
{
    const char *exam_state = json_string(attempt, "exam_state", "");
    struct target job = target_of(attempt);
    struct target exam = {.backend = backend_kind_find(json_string(attempt, "exam_backend", NULL)),
                          .soc = json_string(attempt, "exam_soc", NULL)};
    if (!json_integer(attempt, "is_related", 0))
        return "unrelated";
    if (!g_str_equal(exam_state, "open"))
        return g_str_equal(exam_state, "upcoming") ? "early" : "late";
    /* A job that asked for a family may yet get the exam's chip. */
    return judge_target_fits(job, exam) || judge_target_fits(exam, job) ? NULL : "other_target";
}

static void add_to_tally(struct tally *tally, const cJSON *attempt, const char *state)
{
    if (g_str_equal(state, "counted"))
        tally->used++;
    else if (g_str_equal(state, "pending") && !json_integer(attempt, "is_free", 0) &&
             !find_misfit(attempt))
        ++*(json_string(attempt, "problem", NULL) ? &tally->pending : &tally->unrouted);
}

static bool comes_before(const cJSON *attempt, struct attempt_order place)
{
    int64_t ms = json_integer(attempt, "order_ms", 0);
    if (!place.job_number)
        return ms <= place.ms || g_str_equal(json_string(attempt, "state", ""), "counted");
    return ms < place.ms ||
           (ms == place.ms && json_integer(attempt, "job_number", 0) < place.job_number);
}

int judge_tally(struct db *db, struct candidate candidate, const char *problem,
                struct attempt_order before, struct tally *tally, struct message *error)
{
    *tally = (struct tally){0};
    g_autoptr(cJSON) attempts = attempts_list_placed(db, candidate, error);
    const cJSON *attempt;
    cJSON_ArrayForEach (attempt, attempts)
        if (comes_before(attempt, before) &&
            g_str_equal(json_string(attempt, "problem", problem), problem))
            add_to_tally(tally, attempt, json_string(attempt, "state", ""));
    return attempts ? 0 : -1;
}

/* A regrade can give a result to a free job that was not cancelled, so that needs a place too. */
static bool needs_place(const cJSON *attempt)
{
    return json_integer(attempt, "allowed", 0) > 0 &&
           !(json_integer(attempt, "is_free", 0) && json_integer(attempt, "is_cancelled", 0));
}

static const char *decide(const cJSON *attempt, int64_t used, int64_t pending)
{
    if (!json_integer(attempt, "is_finished", 0))
        return "pending";
    const char *misfit = find_misfit(attempt);
    if (misfit)
        return misfit;
    const char *within_limit = json_integer(attempt, "is_free", 0) ? "free" : "counted";
    int64_t allowed = json_integer(attempt, "allowed", 0);
    if (!needs_place(attempt))
        return within_limit;
    if (used >= allowed)
        return "over_limit";
    return used + pending >= allowed ? "pending" : within_limit;
}

/* The tallies are by problem. That of "" has the attempts whose problem is not known. */
static struct tally *tally_of(GHashTable *tallies, const char *problem)
{
    if (!g_hash_table_contains(tallies, problem))
        g_hash_table_insert(tallies, (char *)problem, g_new0(struct tally, 1));
    return g_hash_table_lookup(tallies, problem);
}

/* Returns the number of attempts that have come to count. */
static int judge_in_order(struct db *db, struct candidate candidate, const cJSON *attempts,
                          struct message *error)
{
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    int newly_counted = 0;
    const cJSON *attempt;
    cJSON_ArrayForEach (attempt, attempts) {
        struct tally *tally = tally_of(tallies, json_string(attempt, "problem", ""));
        const char *state =
            decide(attempt, tally->used, tally->pending + tally_of(tallies, "")->unrouted);
        add_to_tally(tally, attempt, state);
        if (g_str_equal(state, json_string(attempt, "state", "")))
            continue;
        if (attempts_set_state(db, candidate.exam_id, attempt, state, error) < 0)
            return -1;
        newly_counted += g_str_equal(state, "counted") || json_is_true(attempt, "stays_free");
    }
    return newly_counted;
}

int judge_release_held_jobs(struct server *server, int64_t user_id, struct message *error)
{
    g_autoptr(cJSON) jobs = attempts_list_returned(server->db, user_id, error);
    const cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        dispatch_note_job(server, json_string(job, "id", ""), user_id);
    return jobs ? 0 : -1;
}

/* The other attempts, which may be very many, are read only if one that is due depends on them. */
static cJSON *list_to_judge(struct db *db, struct candidate candidate, struct message *error)
{
    g_autoptr(cJSON) due = attempts_list_due(db, candidate, error);
    const cJSON *attempt;
    cJSON_ArrayForEach (attempt, due)
        if (needs_place(attempt))
            return attempts_list_placed(db, candidate, error);
    return g_steal_pointer(&due);
}

int judge_candidates(struct server *server, const cJSON *rows, struct message *error)
{
    struct db *db = server->db;
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        struct candidate candidate = attempts_candidate_of(row);
        g_autoptr(cJSON) attempts = list_to_judge(db, candidate, error);
        int newly_counted = attempts ? judge_in_order(db, candidate, attempts, error) : -1;
        if (newly_counted < 0 || (newly_counted > 0 && certify(db, candidate, error) < 0) ||
            judge_release_held_jobs(server, candidate.user_id, error) < 0)
            return -1;
    }
    return 0;
}

int judge_finished_job(struct server *server, const char *job_id, struct message *error)
{
    g_autoptr(cJSON) candidates = attempts_list_candidates(server->db, job_id, error);
    return candidates ? judge_candidates(server, candidates, error) : -1;
}

int judge_afresh(struct db *db, struct candidate candidate, struct message *error)
{
    g_autoptr(cJSON) attempts = attempts_list_all(db, candidate, error);
    if (!attempts || judge_in_order(db, candidate, attempts, error) < 0)
        return -1;
    return certify(db, candidate, error);
}
