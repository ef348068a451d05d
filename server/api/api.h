/* The handlers of the REST API, by their files. server/routes/ gives them their addresses. */
#ifndef SERVER_API_API_H
#define SERVER_API_API_H

#include "server/http/request.h"

/* problems.c */
request_handler api_list_problems, api_get_problem;
/* Returns the newest version of the problem in the path. */
const struct problem *api_find_problem(struct request *request, struct message *error);

/* leaderboards.c */
request_handler api_list_leaderboards, api_list_results;

/* webhooks.c */
request_handler api_add_webhook, api_list_webhooks, api_remove_webhook, api_ping_webhook,
    api_list_deliveries;

/* similarity.c */
request_handler api_list_similar_pairs, api_compare_jobs;

/* users.c */
request_handler api_get_me, api_add_user, api_list_users, api_get_user, api_change_user;
/* Refuses an instructor who would act on anyone but a learner. */
int api_check_authority(struct request *request, enum role role, struct message *error);
/* Returns the user in the path, if the sender may act on them. */
struct user_profile *api_find_managed(struct request *request, struct message *error);
/* Returns the name as it is kept, for g_free. */
char *api_read_user_name(struct request *request, const char *typed, struct message *error);
/* Returns the account as it is to be kept. A name or a student number that is taken is refused. */
struct new_account *api_read_new_account(struct request *request, const struct new_account *typed,
                                         struct message *error);

/* sign_in.c */
request_handler api_sign_in_by_password, api_sign_in_by_link, api_sign_in_by_invite,
    api_set_password;

/* tokens.c */
request_handler api_list_tokens, api_make_token, api_revoke_token, api_sign_out, api_make_link;
/* Replaces the user's sign-in link, and leaves its `name` empty. It needs a transaction. */
struct sign_in_link *api_add_link(struct request *request, int64_t user_id, double hours,
                                  struct message *error);

/* invites.c */
request_handler api_make_invite, api_list_invites, api_revoke_invite;

/* audit.c */
request_handler api_list_audit;

/* card_hours.c */
request_handler api_get_quota, api_add_grant;

/* groups.c */
request_handler api_list_groups, api_get_group, api_change_group;
/* Refuses a name that nobody has. */
int64_t api_find_user_id(struct request *request, const char *name, struct message *error);

/* exams.c */
request_handler api_list_exams, api_get_exam, api_add_exam, api_change_exam, api_remove_exam,
    api_extend_exam, api_get_gradebook, api_export_gradebook;

/* certificates.c */
request_handler api_list_certificates, api_get_exam_certificate, api_get_certificate,
    api_get_certificate_key, api_replace_certificate_key, api_revoke_certificate,
    api_restore_certificate;

/* regrades.c */
request_handler api_start_regrade, api_list_regrades, api_get_regrade, api_apply_regrade,
    api_drop_regrade, api_undo_regrade;

/* exam_changes.c */
request_handler api_list_exam_changes, api_undo_exam_change;

/* roster.c */
request_handler api_import_roster;

/* statistics.c */
request_handler api_get_statistics;

/* system.c */
request_handler api_get_health, api_get_metrics;

#endif
