#include "server/exams/judge.h"

#include "common/soc.h"
#include "server/exams/certify.h"

bool judge_target_fits(struct target job, struct target exam)
{
    const struct soc *soc = job.soc ? soc_find(job.soc) : NULL;
    return (!job.backend || !exam.backend || g_str_equal(job.backend, exam.backend)) &&
           (!soc || !exam.soc || soc_matches(soc, exam.soc));
}

/* Returns NULL for an attempt that meets the exam's terms. */
static const char *find_misfit(const cJSON *attempt)
{
    const char *exam_state = json_string(attempt, "exam_state", "");
    struct target exam = {.backend = json_string(attempt, "exam_backend", NULL),
                          .soc = json_string(attempt, "exam_soc", NULL)};
    if (!json_integer(attempt, "is_related", 0))
        return "unrelated";
    if (!g_str_equal(exam_state, "open"))
        return g_str_equal(exam_state, "upcoming") ? "early" : "late";
    return judge_target_fits(target_of(attempt), exam) ? NULL : "other_target";
}

static const char *decide(struct db *db, struct candidate candidate, const cJSON *attempt,
                          struct message *error)
{
    const char *misfit = find_misfit(attempt);
    if (misfit)
        return misfit;
    const char *within_limit = json_integer(attempt, "is_free", 0) ? "free" : "counted";
    int64_t allowed = json_integer(attempt, "allowed", 0);
    if (allowed == 0)
        return within_limit;
    int64_t used = attempts_count_older(db, candidate, attempt, "counted", error);
    int64_t pending = attempts_count_older(db, candidate, attempt, "pending", error);
    if (used < 0 || pending < 0)
        return NULL;
    if (used >= allowed)
        return "over_limit";
    return used + pending >= allowed ? "pending" : within_limit;
}

static int judge_candidate(struct server *server, struct candidate candidate, struct message *error)
{
    g_autoptr(cJSON) due = attempts_list_due(server->db, candidate, error);
    if (!due)
        return -1;
    const cJSON *attempt;
    cJSON_ArrayForEach (attempt, due) {
        const char *state = decide(server->db, candidate, attempt, error);
        if (!state || attempts_set_state(server->db, candidate.exam_id, attempt, state, error) < 0)
            return -1;
    }
    return certify(server, candidate, error);
}

int judge_candidates(struct server *server, const cJSON *rows, struct message *error)
{
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        struct candidate candidate = {json_string(row, "exam", ""),
                                      json_integer(row, "user_id", 0)};
        if (judge_candidate(server, candidate, error) < 0)
            return -1;
    }
    return 0;
}

int judge_finished_job(struct server *server, const char *job_id, struct message *error)
{
    g_autoptr(cJSON) candidates = attempts_list_candidates(server->db, job_id, error);
    return candidates ? judge_candidates(server, candidates, error) : -1;
}

int judge_again(struct server *server, struct candidate candidate, struct message *error)
{
    g_autoptr(cJSON) candidates = attempts_reopen(server->db, candidate, error);
    return candidates ? judge_candidates(server, candidates, error) : -1;
}
