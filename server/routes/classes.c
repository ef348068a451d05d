#include "common/protocol/exams/group.h"
#include "common/protocol/exams/leaderboard.h"
#include "common/protocol/exams/similarity.h"
#include "server/api/api.h"
#include "server/routes/routes.h"
#include "server/store/statistics.h"

const struct route CLASS_ROUTES[] = {
    {"GET", API "/admin/groups", STAFF, api_list_groups, "groups", "listGroups", "List the groups",
     ANSWERS(MANY(group_summary, "All groups."))},
    {"POST", API "/admin/groups", STAFF, api_change_group, "groups", "changeGroup",
     "Add and remove members. Adding makes the group.", BODY(group_change),
     ANSWERS(ONE(200, user_group, "The group."))},
    {"GET", API "/admin/groups/{id}", STAFF, api_get_group, "groups", "getGroup",
     "Read a group by its name", ANSWERS(ONE(200, user_group, "The group."))},
    {"POST", API "/admin/roster", STAFF, api_import_roster, "roster", "importRoster",
     "Make learners from a CSV file, all or none", QUERY(roster_query), .body = BODY_BYTES,
     .body_media_type = "text/csv",
     ANSWERS(ONE(200, roster, "A fault in any row is 422, except in a dry run."))},
    {"GET", API "/admin/statistics", STAFF, api_get_statistics, "workers", "getStatistics",
     "Read the queue's depth, waiting times and card time, in 60 steps", QUERY(statistics_query),
     ANSWERS(ONE(200, statistics, "The present, and the steps that lead up to it."))},
    {"GET", API "/admin/problems/{id}/similarity", STAFF, api_list_similar_pairs, "problems",
     "listSimilarPairs", "List the pairs of submissions that are alike beyond the starter",
     QUERY(similarity_query), ANSWERS(ONE(200, similarity_page, "A page of pairs."))},
    {"GET", API "/admin/jobs/{id}/similarity", STAFF, api_compare_jobs, "jobs", "compareJobs",
     "Show two jobs' sources and where they match", QUERY(comparison_query),
     ANSWERS(ONE(200, source_comparison, "Both sides have their files."))},
    {"GET", API "/me/results", USERS, api_list_results, "jobs", "listResults",
     "List one's best result for each problem",
     ANSWERS(MANY(best_result, "Practice does not count. Of equal scores, the newest is given."))},
    {"GET", API "/problems/{id}/leaderboards", USERS, api_list_leaderboards, "problems",
     "listLeaderboards", "Rank each user's fastest accepted job", QUERY(leaderboard_query),
     ANSWERS(MANY(leaderboard, "One board for each chip and kind of timing."))},
    {0},
};
