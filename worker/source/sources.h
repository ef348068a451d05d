/* The learner's sources and headers, which are all that a build takes from an upload. */
#ifndef WORKER_SOURCE_SOURCES_H
#define WORKER_SOURCE_SOURCES_H

#include "common/protocol/finding.h"

/* Where a source's path starts from: in the sandbox of a command, and in that of a graded build. */
#define SOURCES_TOP "/job/project"
#define SOURCES_SCAFFOLD "/tmp/project"

/* On those that are held for one build or command. */
enum {
    SOURCES_LIMIT_MIB = 32,
    SOURCES_LIMIT_FILES = 2000,
};

struct source {
    char *path; /* Relative to the project, such as op_kernel/add.cpp. */
    GBytes *text;
    const struct source *original; /* What a script made this copy from, or NULL. */
};

/* Returns an empty array of `struct source`. */
GPtrArray *sources_new(void);
/* A NUL must follow the text, whose reference the array takes. */
struct source *sources_add(GPtrArray *sources, const char *path, GBytes *text);

/* Tells whether the build needs this file of a project. */
bool source_is_wanted(const char *path);
/* Tells whether a file of an upload is a source or header, and no copy that a tool made. */
bool source_is_written_by_hand(const char *path);
bool source_is_host(const struct source *source);
const char *source_text(const struct source *source);
/* Returns the start of that line, for g_free, or NULL if there is none. */
char *source_line(const struct source *source, gint64 line);

/* Returns the source that a compiler or debug information calls `path`, or NULL if it is ours. */
const struct source *sources_find(const GPtrArray *sources, const char *path);
/* Sets the file and, if the source has that line, the line's number and text. */
void source_locate(const struct source *source, gint64 line, struct source_line *at);

#endif
