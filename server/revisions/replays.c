#include "server/revisions/replays.h"

#include "server/exams/judge.h"
#include "server/jobs/queue.h"
#include "server/schedule/dispatch.h"
#include "server/store/regrades.h"
#include "server/store/users.h"

/* No person's name has a slash. */
static const char ACCOUNT[] = "npud/regrade";

static int add_replay(struct db *db, int64_t regrade_id, int64_t owner_id,
                      const struct original_job *original, struct message *error)
{
    if (original->upload_removed)
        return regrades_note_skipped(db, regrade_id, error);
    cleanup_record(job_request) asked = jobs_ask_for_replay(db, original->id, error);
    if (!asked)
        return -1;
    /* The seed stays, so that only the problem's newest version can change a result. */
    asked->problem_version = 0;
    asked->free_of_charge = true;
    /* What has been on a card goes there again, since only that result can replace the old one. */
    asked->options.precheck = original->was_stopped;
    struct new_job job = {.user_id = owner_id,
                          .asked = asked,
                          .upload_hash = original->upload_hash,
                          .backend = asked->options.backend,
                          .priority = PRIORITY_BACKGROUND};
    cleanup_record(stored_job) replay = jobs_add(db, &job, error);
    return replay ? regrades_add_pair(db, regrade_id, original->id, replay->id, error) : -1;
}

int replays_add(struct db *db, int64_t regrade_id, struct candidate candidate,
                struct message *error)
{
    int64_t owner_id = users_find(db, ACCOUNT, error);
    if (owner_id == 0)
        owner_id = users_add(db, ACCOUNT, ROLE_WORKER, true, error);
    cleanup_list(original_job) originals = {0};
    if (owner_id < 0 || regrades_list_originals(db, regrade_id, candidate, &originals, error) < 0)
        return -1;
    FOR_EACH (original, originals)
        if (add_replay(db, regrade_id, owner_id, original, error) < 0)
            return -1;
    return 0;
}

int replays_exchange_results(struct db *db, int64_t regrade_id, struct candidate candidate,
                             bool is_applying, struct message *error)
{
    cleanup_list(candidate) entries = {0};
    if (regrades_exchange_results(db, regrade_id, candidate, is_applying, error) < 0 ||
        regrades_list_entries(db, regrade_id, candidate, &entries, error) < 0)
        return -1;
    FOR_EACH (entry, entries)
        if (judge_afresh(db, *entry, error) < 0)
            return -1;
    return 0;
}

int replays_tell_queue(struct server *server, int64_t regrade_id, struct candidate_list learners,
                       bool are_wanted, struct message *error)
{
    if (learners.count == 0)
        return 0;
    int64_t first = learners.items[0]->user_id, last = learners.items[learners.count - 1]->user_id;
    cleanup_list(stored_job) jobs = {0};
    if (regrades_list_unfinished(server->db, regrade_id, first, last, &jobs, error) < 0)
        return -1;
    if (!are_wanted)
        return queue_discard(server, jobs, error);
    FOR_EACH (job, jobs)
        dispatch_note_job(server, job->id, job->user_id);
    return 0;
}
