/* What the program leaves is not to be trusted, since an upload may have taken it over. */
#ifndef WORKER_PROGRAMS_UNPACK_EXCHANGE_H
#define WORKER_PROGRAMS_UNPACK_EXCHANGE_H

#include "common/protocol/lease.h"

/* The program's working folder, in the job's scratch folder. It holds the rest. */
#define UNPACK_FOLDER "unpack"
#define UNPACK_UPLOAD "upload"
#define UNPACK_TREE "tree"
#define UNPACK_PROJECT "project"
/* What a workspace keeps outside its project. */
#define UNPACK_STATE "state"
#define UNPACK_RESULT "result.json"
/* Of a project to grade. See worker/source/inspection.h. */
#define UNPACK_INSPECTION "inspection.json"

enum {
    /* The search for parts stops soon after it passes this. */
    PARTS_LIMIT = 100,
};

#define DECLARATIONS "worker/programs/unpack/exchange.def"
#include "common/record/declare.h"

#endif
