/* Undoes what editors, archivers and Git do to a project that ran on its author's machine. */
#ifndef WORKER_PROGRAMS_UNPACK_MEND_H
#define WORKER_PROGRAMS_UNPACK_MEND_H

#include <glib.h>

/* Mends line endings and run bits, and brings back the empty folders that scripts write in. */
void mend_scripts(const GPtrArray *files);

#endif
