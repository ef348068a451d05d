/*
 * Checkouts of CANN's operator repositories, which hold many operators. npuctl uses this to leave
 * the others out of an upload, and a worker to find the one that a job names.
 */
#ifndef COMMON_REPOSITORY_REPOSITORY_H
#define COMMON_REPOSITORY_REPOSITORY_H

#include "common/message.h"
#include "common/repository/kinds.h"

/* Folders are relative to the checkout. */
typedef struct repository_operator {
    const struct repository_kind *kind;
    char *folder;        /* Its own, or its test's where tests lie apart. */
    GPtrArray *needed;   /* That one, and the other operators' folders that it uses. */
    GPtrArray *unneeded; /* The rest of them, and what no upload needs. */
} RepositoryOperator;

/* Returns NULL if the folder is no checkout. */
const struct repository_kind *repository_identify(const char *root);
bool repository_is_operator_name(const char *name);

struct repository_operator *repository_find_operator(const char *root, const char *name,
                                                     struct message *error);
void repository_operator_free(struct repository_operator *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RepositoryOperator, repository_operator_free)

#endif
