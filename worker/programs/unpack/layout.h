/* The files that the unpack stage and its program share, in the program's working folder. */
#ifndef WORKER_PROGRAMS_UNPACK_LAYOUT_H
#define WORKER_PROGRAMS_UNPACK_LAYOUT_H

#define UNPACK_UPLOAD "upload"
#define UNPACK_TREE "tree"
#define UNPACK_PROJECT "project"
/* What a workspace keeps outside its project. */
#define UNPACK_STATE "state"
/* {"found", "notes" or "parts"}, or {"refusal", "refusal_zh"} if the upload is at fault. */
#define UNPACK_RESULT "result.json"

#endif
