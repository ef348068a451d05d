#include "client/command.h"

/* In the order of `npuctl help`. */
#define FOR_EACH_COMMAND(ROW)                                                                      \
    ROW(LOGIN_COMMAND)                                                                             \
    ROW(LOGOUT_COMMAND)                                                                            \
    ROW(PASSWORD_COMMAND)                                                                          \
    ROW(TOKEN_ADD_COMMAND)                                                                         \
    ROW(TOKEN_LIST_COMMAND)                                                                        \
    ROW(TOKEN_REVOKE_COMMAND)                                                                      \
    ROW(PROBLEMS_COMMAND)                                                                          \
    ROW(INIT_COMMAND)                                                                              \
    ROW(SUBMIT_COMMAND)                                                                            \
    ROW(BUILD_COMMAND)                                                                             \
    ROW(TEST_COMMAND)                                                                              \
    ROW(EXEC_COMMAND)                                                                              \
    ROW(JOBS_COMMAND)                                                                              \
    ROW(STATUS_COMMAND)                                                                            \
    ROW(WAIT_COMMAND)                                                                              \
    ROW(LOGS_COMMAND)                                                                              \
    ROW(DOWNLOAD_COMMAND)                                                                          \
    ROW(PROFILE_COMMAND)                                                                           \
    ROW(CANCEL_COMMAND)                                                                            \
    ROW(QUOTA_COMMAND)                                                                             \
    ROW(EXAMS_COMMAND)                                                                             \
    ROW(CERTIFICATE_GET_COMMAND)                                                                   \
    ROW(CERTIFICATE_VERIFY_COMMAND)                                                                \
    ROW(CERTIFICATE_KEY_COMMAND)                                                                   \
    ROW(CERTIFICATE_REPLACE_KEY_COMMAND)                                                           \
    ROW(CERTIFICATE_REVOKE_COMMAND)                                                                \
    ROW(CERTIFICATE_RESTORE_COMMAND)                                                               \
    ROW(ROSTER_IMPORT_COMMAND)                                                                     \
    ROW(EXAM_ADD_COMMAND)                                                                          \
    ROW(EXAM_SET_COMMAND)                                                                          \
    ROW(EXAM_EXTEND_COMMAND)                                                                       \
    ROW(EXAM_REMOVE_COMMAND)                                                                       \
    ROW(GRADEBOOK_COMMAND)                                                                         \
    ROW(REGRADE_START_COMMAND)                                                                     \
    ROW(REGRADE_LIST_COMMAND)                                                                      \
    ROW(REGRADE_SHOW_COMMAND)                                                                      \
    ROW(REGRADE_APPLY_COMMAND)                                                                     \
    ROW(REGRADE_DROP_COMMAND)                                                                      \
    ROW(LEADERBOARD_COMMAND)                                                                       \
    ROW(PROBLEM_NEW_COMMAND)                                                                       \
    ROW(PROBLEM_CHECK_COMMAND)                                                                     \
    ROW(PROBLEM_PUSH_COMMAND)                                                                      \
    ROW(PROBLEM_VERSIONS_COMMAND)                                                                  \
    ROW(GRADE_COMMAND)                                                                             \
    ROW(REPLAY_COMMAND)                                                                            \
    ROW(SIMILARITY_COMMAND)                                                                        \
    ROW(COMPARE_COMMAND)                                                                           \
    ROW(ADMIN_GRANT_COMMAND)                                                                       \
    ROW(ADMIN_GROUPS_COMMAND)                                                                      \
    ROW(ADMIN_GROUP_ADD_COMMAND)                                                                   \
    ROW(ADMIN_GROUP_REMOVE_COMMAND)                                                                \
    ROW(ADMIN_WORKERS_COMMAND)                                                                     \
    ROW(ADMIN_USER_ADD_COMMAND)                                                                    \
    ROW(ADMIN_USER_LIST_COMMAND)                                                                   \
    ROW(ADMIN_USER_SET_COMMAND)                                                                    \
    ROW(ADMIN_USER_LINK_COMMAND)                                                                   \
    ROW(ADMIN_INVITE_ADD_COMMAND)                                                                  \
    ROW(ADMIN_INVITE_LIST_COMMAND)                                                                 \
    ROW(ADMIN_INVITE_REVOKE_COMMAND)                                                               \
    ROW(ADMIN_WEBHOOK_ADD_COMMAND)                                                                 \
    ROW(ADMIN_WEBHOOK_LIST_COMMAND)                                                                \
    ROW(ADMIN_WEBHOOK_REMOVE_COMMAND)                                                              \
    ROW(ADMIN_WEBHOOK_PING_COMMAND)                                                                \
    ROW(ADMIN_WEBHOOK_LOG_COMMAND)                                                                 \
    ROW(ADMIN_AUDIT_COMMAND)

#define DECLARATION(name) extern const struct command name;
#define ADDRESS(name) &name,

FOR_EACH_COMMAND(DECLARATION)

const struct command *const COMMANDS[] = {FOR_EACH_COMMAND(ADDRESS) NULL};

const struct option GLOBAL_OPTIONS[] = {
    {"json", NULL, {"Print one JSON document and nothing else", "只输出一个 JSON 文档"}},
    {"help", NULL, {"Show this help", "显示本帮助"}},
    {0},
};

GPtrArray *command_options(const struct command *command)
{
    const struct option *lists[] = {command->options, command->shared_options, GLOBAL_OPTIONS};
    GPtrArray *options = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const struct option *option = lists[i]; option && option->name; option++)
            g_ptr_array_add(options, (void *)option);
    return options;
}
