#include "worker/proof/proof.h"

#include <math.h>

#include "common/problem/parse.h"
#include "common/problem/solutions.h"
#include "common/protocol/authoring.h"
#include "worker/proof/proof_checks.h"
#include "worker/proof/proof_grading.h"

struct proof {
    struct proof_grader grader;
    const cJSON *files;
    unsigned seeds;
    struct stage_report *stage;
    struct job_result *result; /* NULL until something has failed. */
    bool is_cancelled;
};

static void announce(struct proof *proof)
{
    const struct job_owner *owner = proof->grader.owner;
    owner->on_stages(owner->context, (struct stage_report_list){&proof->stage, 1});
}

static void add_check(struct proof *proof, struct check check)
{
    if (proof->is_cancelled)
        return;
    const struct problem_check row = {check.name, check.outcome, {check.text.en, check.text.zh}};
    LIST_ADD(proof->stage->checks, problem_check_copy(&row));
    if (check.outcome == CHECK_FAILED && !proof->result)
        proof->result = result_of_verdict(VERDICT_WRONG_ANSWER, &check.text);
    announce(proof);
}

static struct job_result *grade(struct proof *proof, const cJSON *project, bool tries_guesses)
{
    struct job_result *result = proof_grade(&proof->grader, project, tries_guesses);
    if (result->verdict == VERDICT_CANCELLED) {
        job_result_free(proof->result);
        proof->result =
            job_result_copy(&(struct job_result){VERDICT_CANCELLED, .message = result->message});
        proof->is_cancelled = true;
    }
    proof->stage->gradings_done.value++;
    announce(proof);
    return result;
}

/* Its author needs the failed grading whole, with its cases, findings and log. */
static void adopt_result(struct proof *proof, struct job_result *result)
{
    g_clear_pointer(&result->fingerprint, fingerprint_free);
    guess_outcomes_list_clear(&result->guesses);
    stage_report_list_clear(&result->report.stages);
    result->device_us = 0;
    job_result_free(proof->result);
    proof->result = result;
    const struct job_owner *owner = proof->grader.owner;
    owner->on_log(owner->context, proof->grader.log->str, proof->grader.log->len);
}

/* Returns whether it passes. Nothing else is worth trying against a problem that it fails. */
static bool try_solution(struct proof *proof)
{
    g_autoptr(cJSON) project = proof_project(proof->files, "solution");
    g_auto(Evidence) evidence = {0};
    cleanup_record(job_result) result = NULL;
    unsigned graded = 0;
    do {
        job_result_free(result);
        result = grade(proof, project, true);
        evidence_add(&evidence, result);
    } while (++graded < proof->seeds && result->verdict == VERDICT_ACCEPTED);
    add_check(proof, check_solution((struct series){"solution", graded, proof->seeds, result}));
    if (result->verdict != VERDICT_ACCEPTED) {
        adopt_result(proof, g_steal_pointer(&result));
        return false;
    }
    add_check(proof, check_margin(&evidence));
    for (enum guess guess = 0; guess < GUESS_COUNT; guess++)
        if (guess != GUESS_COPY || !proof->grader.problem->copy_is_right)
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
    cleanup_record(job_result) result = NULL;
    unsigned graded = 0;
    do {
        job_result_free(result);
        result = grade(proof, project, false);
    } while (++graded < proof->seeds && check_is_caught(result));
    proof->stage->gradings_done.value += proof->seeds - graded;
    struct series series = {part, graded, proof->seeds, result};
    add_check(proof, check_wrong(series, replaces_a_file));
}

static void try_starter(struct proof *proof)
{
    cleanup_record(job_result) result = grade(proof, proof->grader.problem->starter, false);
    add_check(proof, check_starter(result));
}

static void try_all(struct proof *proof)
{
    g_autoptr(GPtrArray) wrong = problem_solutions_list_wrong(proof->files);
    proof->stage->gradings = some_integer((int64_t)proof->seeds * (1 + wrong->len) + 1);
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

static struct check_upload *read_upload(int fd, struct message *error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, &cause);
    if (!file) {
        message_set_english(error, "%s", cause->message);
        return NULL;
    }
    return record_parse(check_upload_type(), g_mapped_file_get_contents(file) ?: "",
                        g_mapped_file_get_length(file), "upload", error);
}

static struct job_result *finish(struct proof *proof, int64_t start_us)
{
    static const struct message PASSED = {"The problem passed its check.", "题目已通过验证。"};
    proof->stage->state = proof->result ? STAGE_FAILED : STAGE_DONE;
    proof->stage->wall_ms = some_number(round((double)(g_get_monotonic_time() - start_us) / 1000));
    struct job_result *result = proof->result ?: result_of_verdict(VERDICT_ACCEPTED, &PASSED);
    LIST_ADD(result->report.stages, proof->stage);
    return result;
}

struct job_result *proof_run(struct pipeline *pipeline, const struct job_request *request,
                             int upload_fd, const struct job_owner *owner)
{
    int64_t start_us = g_get_monotonic_time();
    struct message error;
    cleanup_record(check_upload) upload = read_upload(upload_fd, &error);
    const cJSON *files = upload ? upload->folder.files : NULL;
    cleanup_record(problem) problem = upload ? problem_parse(upload->id, files, &error) : NULL;
    if (!problem || problem_solutions_check(upload->id, files, &error) < 0)
        return result_of_verdict(VERDICT_INVALID_SUBMISSION, &error);

    g_autoptr(GString) log = g_string_new(NULL);
    struct proof proof = {
        .grader = {pipeline, request, owner, problem, log},
        .files = files,
        .seeds = (unsigned)MAX(request->seeds ?: PROBLEM_DEFAULT_SEEDS, 1),
        .stage = stage_report_copy(&(struct stage_report){
            STAGE_CHECK, STAGE_RUNNING, .wall_ms.is_null = true, .gradings_done = some_integer(0)}),
    };
    try_all(&proof);
    return finish(&proof, start_us);
}
