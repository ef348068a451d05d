#include "server/exams/change.h"

#include "server/exams/backlog.h"
#include "server/exams/effects.h"
#include "server/exams/judge.h"
#include "server/store/exams.h"
#include "server/store/sketch.h"

static int write_change(struct db *db, const struct exam_change *change, struct message *error)
{
    if (change->user_id)
        return exams_extend(db, (struct candidate){change->exam_id, change->user_id}, change->after,
                            error);
    if (!change->after)
        return exams_remove(db, change->exam_id, error);
    if (exams_put(db, change->after, error) < 0)
        return -1;
    return change->undoes && !change->before ? exam_changes_restore_rows(db, change->undoes, error)
                                             : 0;
}

/* An undo enters the jobs that came since, as the former terms would have. */
static struct chore chore_of(const struct exam_change *change)
{
    return (struct chore){.task = TASK_JUDGE,
                          .exam_id = change->exam_id,
                          .user_id = change->user_id,
                          .enters_from = change->first_job_number};
}

static cJSON *copy_or_null(const cJSON *object)
{
    return object ? cJSON_Duplicate(object, true) : cJSON_CreateNull();
}

cJSON *change_preview(struct db *db, const struct exam_change *change, struct message *error)
{
    g_autoptr(cJSON) exam = NULL;
    if (sketch_begin(db, 0, error) < 0 || write_change(db, change, error) < 0 ||
        exams_find(db, change->exam_id, 0, &exam, error) < 0)
        return NULL;
    cJSON *preview = effects_find(db, chore_of(change), error);
    if (preview) {
        json_set(preview, "before", copy_or_null(change->before));
        json_set(preview, "after", copy_or_null(change->after));
        json_set_text(preview, "state", json_string(exam, "state", NULL));
    }
    return preview;
}

/* Once the exam's attempts are gone, nothing else would let the jobs go that it holds back. */
static int release_held_jobs(struct server *server, const char *exam_id, struct message *error)
{
    g_autoptr(cJSON) entrants =
        attempts_list_entrants(server->db, (struct candidate){.exam_id = exam_id}, error);
    const cJSON *entrant;
    cJSON_ArrayForEach (entrant, entrants)
        if (judge_release_held_jobs(server, json_integer(entrant, "user_id", 0), error) < 0)
            return -1;
    return entrants ? 0 : -1;
}

int change_make(struct server *server, const struct exam_change *change, int64_t author_id,
                struct message *error)
{
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || exam_changes_record(db, change, author_id, error) < 0 ||
        (!change->after && release_held_jobs(server, change->exam_id, error) < 0) ||
        write_change(db, change, error) < 0)
        return -1;
    return backlog_commit(server, transaction, chore_of(change), error);
}
