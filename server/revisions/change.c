#include "server/revisions/change.h"

#include "server/exams/judge.h"
#include "server/revisions/backlog.h"
#include "server/revisions/effects.h"
#include "server/store/exams.h"
#include "server/store/sketch.h"

static int write_change(struct db *db, const struct planned_change *change, struct message *error)
{
    if (change->subject.user_id) {
        cleanup_record(extension) extension = extension_from_json(change->terms.after);
        return exams_extend(db, change->subject, extension, error);
    }
    if (!change->terms.after)
        return exams_remove(db, change->subject.exam_id, error);
    cleanup_record(exam_terms) terms = exam_terms_from_json(change->terms.after);
    if (exams_put(db, terms, error) < 0)
        return -1;
    bool brings_back = change->undoes && !change->terms.before;
    return brings_back ? exam_changes_restore_rows(db, change->undoes, error) : 0;
}

/* An undo enters the jobs that came since, as the former terms would have. */
static struct chore chore_of(const struct planned_change *change)
{
    return (struct chore){.task = TASK_JUDGE,
                          .exam_id = change->subject.exam_id,
                          .user_id = change->subject.user_id,
                          .enters_from = change->first_job_number};
}

struct change_preview *change_foresee(struct db *db, const struct planned_change *change,
                                      struct message *error)
{
    cleanup_record(change_preview) preview =
        change_preview_copy(&(struct change_preview){.terms = change->terms});
    cleanup_record(exam) exam = NULL;
    if (sketch_begin(db, 0, error) < 0 || write_change(db, change, error) < 0 ||
        exams_find(db, change->subject.exam_id, 0, &exam, error) < 0 ||
        effects_find(db, chore_of(change), &preview->effects, NULL, error) < 0)
        return NULL;
    preview->state = exam ? exam->state : EXAM_NONE;
    return g_steal_pointer(&preview);
}

/* Once the exam's attempts are gone, nothing else would let the jobs go that it holds back. */
static int release_held_jobs(struct server *server, struct candidate everybody,
                             struct message *error)
{
    cleanup_list(candidate) entrants = {0};
    if (attempts_list_entrants(server->db, everybody, &entrants, error) < 0)
        return -1;
    FOR_EACH (entrant, entrants)
        if (judge_release_held_jobs(server, entrant->user_id, error) < 0)
            return -1;
    return 0;
}

int change_make(struct server *server, const struct planned_change *change, int64_t author_id,
                struct message *error)
{
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || exam_changes_record(db, change, author_id, error) < 0 ||
        (!change->terms.after && release_held_jobs(server, change->subject, error) < 0) ||
        write_change(db, change, error) < 0)
        return -1;
    return backlog_commit(server, transaction, chore_of(change), error);
}
