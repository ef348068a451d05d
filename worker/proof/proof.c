#include "worker/proof/proof.h"

#include <math.h>

#include "common/problem/parse.h"
#include "common/problem/solutions.h"
#include "worker/proof/proof_checks.h"
#include "worker/proof/proof_grading.h"

static const char *const OUTCOME_NAMES[] = {
    [OUTCOME_PASSED] = "passed", [OUTCOME_WARNING] = "warning", [OUTCOME_FAILED] = "failed"};

struct proof {
    struct proof_grader grader;
    const struct job_owner *owner;
    const cJSON *files;
    unsigned seeds;
    unsigned gradings_done;
    cJSON *stages; /* Of one stage. */
    cJSON *result; /* NULL until something has failed. */
    bool is_cancelled;
};

static void announce(const struct proof *proof)
{
    json_set(proof->stages->child, "gradings_done", cJSON_CreateNumber(proof->gradings_done));
    proof->owner->on_stages(proof->owner->context, proof->stages);
}

static void add_check(struct proof *proof, struct check check)
{
    if (proof->is_cancelled)
        return;
    cJSON *row = cJSON_CreateObject();
    json_set_text(row, "name", check.name);
    json_set_text(row, "outcome", OUTCOME_NAMES[check.outcome]);
    message_add_to_json(row, "message", &check.text);
    cJSON_AddItemToArray(json_member(proof->stages->child, "checks"), row);
    if (check.outcome == OUTCOME_FAILED && !proof->result)
        proof->result = job_bare_result(VERDICT_WRONG_ANSWER, &check.text);
    announce(proof);
}

static cJSON *grade(struct proof *proof, const cJSON *project, bool tries_guesses)
{
    cJSON *result = proof_grade(&proof->grader, project, tries_guesses);
    if (check_verdict_of(result) == VERDICT_CANCELLED) {
        struct message reason;
        message_from_json(&reason, result, "message");
        cJSON_Delete(proof->result);
        proof->result = job_bare_result(VERDICT_CANCELLED, &reason);
        proof->is_cancelled = true;
    }
    proof->gradings_done++;
    announce(proof);
    return result;
}

/* Its author needs the failed grading whole, with its cases, findings and log. */
static void adopt_result(struct proof *proof, cJSON *result)
{
    static const char *const UNWANTED[] = {"fingerprint", "guesses", "device_us"};
    for (size_t i = 0; i < G_N_ELEMENTS(UNWANTED); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(result, UNWANTED[i]);
    cJSON_Delete(proof->result);
    proof->result = result;
    proof->owner->on_log(proof->owner->context, proof->grader.log->str, proof->grader.log->len);
}

/* Returns whether it passes. Nothing else is worth trying against a problem that it fails. */
static bool try_solution(struct proof *proof)
{
    g_autoptr(cJSON) project = proof_project(proof->files, "solution");
    g_auto(Evidence) evidence = {0};
    g_autoptr(cJSON) result = NULL;
    unsigned graded = 0;
    do {
        cJSON_Delete(result);
        result = grade(proof, project, true);
        evidence_add(&evidence, result);
    } while (++graded < proof->seeds && check_verdict_of(result) == VERDICT_ACCEPTED);
    add_check(proof, check_solution((struct series){"solution", graded, proof->seeds, result}));
    if (check_verdict_of(result) != VERDICT_ACCEPTED) {
        adopt_result(proof, g_steal_pointer(&result));
        return false;
    }
    add_check(proof, check_margin(&evidence));
    for (enum guess guess = 0; guess < GUESS_COUNT; guess++)
        if (guess != GUESS_COPY || !json_is_true(proof->grader.problem, "copy_is_right"))
            add_check(proof, check_guess(&evidence, guess));
    return true;
}

static void try_wrong(struct proof *proof, const char *part)
{
    g_autoptr(cJSON) project = proof_project(proof->files, "solution");
    g_autoptr(cJSON) changed = proof_project(proof->files, part);
    bool replaces_a_file = false;
    const cJSON *file;
    cJSON_ArrayForEach (file, changed) {
        replaces_a_file |= json_member(project, file->string) != NULL;
        json_set_text(project, file->string, file->valuestring);
    }
    g_autoptr(cJSON) result = NULL;
    unsigned graded = 0;
    do {
        cJSON_Delete(result);
        result = grade(proof, project, false);
    } while (++graded < proof->seeds && check_is_caught(result));
    proof->gradings_done += proof->seeds - graded;
    struct series series = {part, graded, proof->seeds, result};
    add_check(proof, check_wrong(series, replaces_a_file));
}

static void try_starter(struct proof *proof)
{
    g_autoptr(cJSON) result = grade(proof, json_member(proof->grader.problem, "starter"), false);
    add_check(proof, check_starter(result));
}

static void try_all(struct proof *proof)
{
    g_autoptr(GPtrArray) wrong = problem_solutions_list_wrong(proof->files);
    json_set(proof->stages->child, "gradings",
             cJSON_CreateNumber(proof->seeds * (1 + wrong->len) + 1));
    announce(proof);
    if (!try_solution(proof))
        return;
    if (wrong->len == 0)
        add_check(proof, check_without_wrong());
    for (guint i = 0; i < wrong->len && !proof->is_cancelled; i++)
        try_wrong(proof, wrong->pdata[i]);
    if (!proof->is_cancelled)
        try_starter(proof);
}

static cJSON *read_upload(int fd, struct message *error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, &cause);
    if (!file) {
        message_set_english(error, "%s", cause->message);
        return NULL;
    }
    return json_parse(g_mapped_file_get_contents(file) ?: "", g_mapped_file_get_length(file),
                      "upload", error);
}

static cJSON *finish(struct proof *proof, int64_t start_us)
{
    static const struct message PASSED = {"The problem passed its check.", "题目已通过验证。"};
    cJSON *stage = proof->stages->child;
    json_set_text(stage, "state", proof->result ? "failed" : "done");
    json_set(stage, "wall_ms",
             cJSON_CreateNumber(round((double)(g_get_monotonic_time() - start_us) / 1000)));
    cJSON *result = proof->result ?: job_bare_result(VERDICT_ACCEPTED, &PASSED);
    json_set(result, "stages", proof->stages);
    return result;
}

cJSON *proof_run(struct pipeline *pipeline, const cJSON *job, int upload_fd,
                 const struct job_owner *owner)
{
    int64_t start_us = g_get_monotonic_time();
    struct message error;
    g_autoptr(cJSON) upload = read_upload(upload_fd, &error);
    const char *id = json_string(upload, "id", "");
    const cJSON *files = json_member(upload, "files");
    cleanup_record(problem) parsed = upload ? problem_parse(id, files, &error) : NULL;
    g_autoptr(cJSON) problem = parsed ? problem_to_json(parsed) : NULL;
    if (!problem || problem_solutions_check(id, files, &error) < 0)
        return job_bare_result(VERDICT_INVALID_SUBMISSION, &error);

    g_autoptr(GString) log = g_string_new(NULL);
    struct proof proof = {
        .grader = {pipeline, job, owner->cancel_fd, problem, log},
        .owner = owner,
        .files = files,
        .seeds = (unsigned)MAX(json_integer(job, "seeds", PROBLEM_DEFAULT_SEEDS), 1),
        .stages = cJSON_Parse(
            "[{\"name\": \"check\", \"state\": \"running\", \"wall_ms\": null, \"checks\": []}]"),
    };
    try_all(&proof);
    return finish(&proof, start_us);
}
