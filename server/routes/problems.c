#include "server/api/api.h"
#include "server/api/authoring.h"
#include "server/routes/routes.h"

#define PUSHED                                                                                     \
    ANSWERS(ONE(200, pushed_problem, "The newest version is the same."),                           \
            ONE(201, pushed_problem, "A version was made."))

const struct route PROBLEM_ROUTES[] = {
    {"GET", API "/problems", USERS, api_list_problems, "problems", "listProblems",
     "List the problems", ANSWERS(MANY(problem_summary, "All problems."))},
    {"GET", API "/problems/{id}", USERS, api_get_problem, "problems", "getProblem",
     "Read a problem", ANSWERS(ONE(200, problem_details, "The problem."))},
    {"GET", API "/admin/problems/{id}", STAFF, api_get_whole_problem, "problems", "getWholeProblem",
     "Read a problem with its reference and hidden cases", QUERY(version_query),
     ANSWERS(ONE(200, problem, "The version."))},
    {"PUT", API "/admin/problems/{id}", STAFF, api_push_problem, "problems", "pushProblem",
     "Publish a problem, or its next version", LARGE_BODY(push_terms), PUSHED},
    {"GET", API "/admin/problems/{id}/versions", STAFF, api_list_problem_versions, "problems",
     "listProblemVersions", "List a problem's versions",
     ANSWERS(MANY(problem_version, "Newest first."))},
    {"GET", API "/admin/problems/{id}/changes", STAFF, api_preview_restoring, "problems",
     "previewRestoring", "Show what restoring a version would change", QUERY(version_query),
     ANSWERS(ONE(200, problem_changes, "What would change."))},
    {"POST", API "/admin/problems/{id}/changes", STAFF, api_preview_files, "problems",
     "previewProblem", "Show what publishing these files would change", LARGE_BODY(problem_folder),
     ANSWERS(ONE(200, problem_changes, "What would change."))},
    {"POST", API "/admin/problems/{id}/restore", STAFF, api_restore_problem, "problems",
     "restoreProblem", "Publish an earlier version again, as the next one", BODY(restore_terms),
     PUSHED},
    {"POST", API "/admin/problems/{id}/drafts", STAFF, api_add_draft, "problems", "addDraft",
     "Have a worker check a problem's folder",
     .details = "It replaces the sender's earlier draft of this problem.", LARGE_BODY(draft_terms),
     ANSWERS(ONE(201, draft, "Its check is queued."))},
    {"GET", API "/admin/drafts", STAFF, api_list_drafts, "problems", "listDrafts",
     "List the drafts", ANSWERS(MANY(draft, "Newest first."))},
    {"GET", API "/admin/drafts/{id}", STAFF, api_get_draft, "problems", "getDraft",
     "Read a draft, with what publishing it would change",
     ANSWERS(ONE(200, draft_details, "The draft."))},
    {"DELETE", API "/admin/drafts/{id}", STAFF, api_discard_draft, "problems", "discardDraft",
     "Discard a draft, and cancel its check", ANSWERS(DONE("It is gone."))},
    {"POST", API "/admin/drafts/{id}/publish", STAFF, api_publish_draft, "problems", "publishDraft",
     "Publish a draft that has passed its check", BODY(replacement), PUSHED},
    {0},
};
