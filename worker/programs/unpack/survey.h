/* Looks through an unpacked upload for its operator project, past the copies that tools leave. */
#ifndef WORKER_PROGRAMS_UNPACK_SURVEY_H
#define WORKER_PROGRAMS_UNPACK_SURVEY_H

#include "common/message.h"

/* Each array holds paths that start with the root's. */
struct survey {
    const char *root;
    GPtrArray *files;
    GPtrArray *hosts;    /* Folders whose op_host holds source. */
    GPtrArray *kernels;  /* Folders whose op_kernel holds source. */
    GPtrArray *projects; /* Folders that are in both. */
};

struct survey *survey_take(const char *root);
void survey_free(struct survey *survey);
typedef struct survey Survey;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* The path as it is in the archive. */
const char *survey_relative(const struct survey *survey, const char *path);
/* Returns the folder of the one project. Otherwise the error tells the learner what to submit. */
const char *survey_pick_project(const struct survey *survey, struct message *error);

#endif
