/*
 * Divides an upload into the parts that can be built or run: operator projects, and tests. Each
 * has a layout, whose name is that of its recipe in worker/programs/recipes/.
 */
#ifndef WORKER_PROGRAMS_UNPACK_PARTS_H
#define WORKER_PROGRAMS_UNPACK_PARTS_H

#include "common/json.h"
#include "worker/programs/unpack/survey.h"

enum {
    PARTS_LIMIT = 100,
};

/*
 * Stops soon after it passes the limit. Returns an array of objects with these members:
 *   path        the folder or file, relative to the upload's top
 *   layout      the recipe's name
 *   builds      the recipe can build it; `tests`: it can run it
 *   test_builds the run needs no build before it
 *   package     the index of the operator project or library that it is or that it calls, if there
 * is one calls       its first call of an operator, if the upload has no operator project judges
 * its sources hold a line that says that the test has passed
 */
cJSON *parts_find(const struct survey *survey);
/* If nothing builds, adds the whole upload as a part if it binds an operator to a framework. */
void parts_add_binding(const struct survey *survey, cJSON *parts);

#endif
