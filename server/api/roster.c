/* Makes learners of a roster's rows. All rows are examined before any is imported. */
#include "server/accounts/account.h"
#include "server/accounts/roster_encoding.h"
#include "server/accounts/roster_entries.h"
#include "server/accounts/roster_file.h"
#include "server/api/api.h"
#include "server/exams/certify.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/store/groups.h"

static int refuse_faults(struct request *request, const struct roster *roster,
                         struct message *error)
{
    FOR_EACH (row, roster->rows) {
        if (row->action != ROSTER_FAULT)
            continue;
        int number = (int)row->row, count = (int)roster->faults;
        message_format(error->en, "Nothing was imported. Row %d: %s (Rows with faults: %d.)",
                       number, row->message.en, count);
        message_format(error->zh, "未导入任何学员。第 %d 行：%s（共 %d 行有问题。）", number,
                       row->message.zh, count);
        return request_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT);
    }
    return 0;
}

static int join_group(struct db *db, const char *group, int64_t user_id, struct message *error)
{
    int64_t id = group ? groups_provide(db, group, error) : 0;
    return id > 0 ? groups_set_member(db, id, user_id, true, error) : (int)id;
}

static int import_row(struct request *request, struct roster_row *row, struct message *error)
{
    struct db *db = request->server->db;
    const struct roster_query *query = request_query(request, roster_query);
    struct new_account account = {.name = row->name};
    struct user_details details = {row->display_name, row->student_number};
    bool is_new = row->action == ROSTER_CREATE;
    int64_t id = is_new ? account_create(db, &account, ROLE_LEARNER,
                                         request->server->config->new_user_hours, error)
                        : users_find(db, row->name, error);
    if (id < 0 || users_set_details(db, id, details, error) < 0 ||
        (!is_new && certify_holder(db, id, error) < 0) ||
        join_group(db, query->group, id, error) < 0 || join_group(db, row->group, id, error) < 0)
        return -1;
    if (!is_new && !query->new_links)
        return 0;
    cleanup_record(sign_in_link) link = api_add_link(request, id, query->hours, error);
    if (!link)
        return -1;
    text_set(&row->url, link->url);
    row->expires_ms = link->expires_ms;
    return 0;
}

static int import_all(struct request *request, struct roster *roster, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction || refuse_faults(request, roster, error) < 0)
        return -1;
    FOR_EACH (row, roster->rows)
        if (import_row(request, row, error) < 0)
            return -1;
    return db_commit(transaction, error);
}

/* Leaves the roster as the request's state. */
static int read_roster(struct request *request, struct message *error)
{
    const GString *bytes = body_bytes(request);
    const char *encoding =
        request_query(request, roster_query)->encoding ?: roster_encoding_find(bytes, error);
    if (!encoding)
        return request_refuse(request, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE);
    struct roster *roster = roster_file_read(bytes, encoding, error);
    if (!roster)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    roster_entries_draft(roster->rows);
    request->state = roster;
    request->free_state = (GDestroyNotify)roster_free;
    return 0;
}

/* Users are matched here, so that nobody can join between the look and the act. */
static int send_outcome(struct request *request, struct message *error)
{
    struct roster *roster = request->state;
    if (roster_entries_match(request->server->db, roster->rows, error) < 0)
        return -1;
    FOR_EACH (row, roster->rows) {
        roster->created += row->action == ROSTER_CREATE;
        roster->existing += row->action == ROSTER_EXISTING;
        roster->faults += row->action == ROSTER_FAULT;
    }
    roster->dry_run = request_query(request, roster_query)->dry_run;
    if (!roster->dry_run && import_all(request, roster, error) < 0)
        return -1;
    return respond_record(request, MHD_HTTP_OK, roster, roster);
}

static int send_preview(struct request *request, struct message *error)
{
    return read_roster(request, error) < 0 ? -1 : send_outcome(request, error);
}

int api_import_roster(struct request *request, struct message *error)
{
    const struct roster_query *query = request_query(request, roster_query);
    if (query->group && groups_check_name(query->group, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    int done = offload(request, query->dry_run ? send_preview : read_roster, error);
    return done <= 0 ? done : send_outcome(request, error);
}
