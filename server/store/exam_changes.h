/* The history of what staff have done to exams, read as the API shows it. */
#ifndef SERVER_STORE_EXAM_CHANGES_H
#define SERVER_STORE_EXAM_CHANGES_H

#include "server/store/db.h"

/*
 * From one state of an exam, or of a learner's extension, to another. Each is as the API shows it,
 * and NULL is an exam that does not exist.
 */
struct exam_change {
    char *exam_id;
    int64_t user_id; /* Whose extension it is, or 0. */
    cJSON *before, *after;
    /* Of an undo: the change that it takes back, and the first job that came after that. */
    int64_t undoes;
    int64_t first_job_number;
};

void exam_change_free(struct exam_change *change);

/* Call it before the change is made. An undo marks the change that it takes back. */
int exam_changes_record(struct db *db, const struct exam_change *change, int64_t author_id,
                        struct message *error);
/* Newest first. `exam_id` and `kind` may be NULL. */
cJSON *exam_changes_list(struct db *db, const char *exam_id, const char *kind,
                         struct message *error);
/* Gives NULL if there is none. */
int exam_changes_find(struct db *db, int64_t id, cJSON **change, struct message *error);
/* Gives what would take back a change that exists. */
int exam_changes_reverse(struct db *db, int64_t id, struct exam_change *undo,
                         struct message *error);
/* Brings back the attempts and extensions that went with a removed exam, once that is back. */
int exam_changes_restore_rows(struct db *db, int64_t id, struct message *error);

#endif
