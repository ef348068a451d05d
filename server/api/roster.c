/* Makes learners of a roster's rows. All rows are examined before any is imported. */
#include "server/accounts/account.h"
#include "server/accounts/roster_encoding.h"
#include "server/accounts/roster_entries.h"
#include "server/accounts/roster_file.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/exams/certify.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/store/groups.h"

struct import {
    bool dry_run;
    bool new_links;
    double link_hours;
    const char *group;
};

static int read_options(struct request *request, struct import *import, struct message *error)
{
    *import =
        (struct import){.link_hours = LINK_HOURS, .group = request_parameter(request, "group")};
    if (import->group && groups_check_name(import->group, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    if (request_flag(request, "dry_run", &import->dry_run, error) < 0 ||
        request_flag(request, "new_links", &import->new_links, error) < 0)
        return -1;
    return request_number(request, "hours", LIFETIME_HOURS, &import->link_hours, error);
}

static int count_action(const cJSON *entries, const char *action)
{
    int count = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        count += roster_entries_has_action(entry, action);
    return count;
}

static int refuse_faults(struct request *request, const cJSON *entries, struct message *error)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries) {
        if (!roster_entries_has_action(entry, "fault"))
            continue;
        int row = (int)json_integer(entry, "row", 0);
        int count = count_action(entries, "fault");
        message_format(error->en, "Nothing was imported. Row %d: %s (Rows with faults: %d.)", row,
                       json_string(entry, "message", ""), count);
        message_format(error->zh, "未导入任何学员。第 %d 行：%s（共 %d 行有问题。）", row,
                       json_string(entry, "message_zh", ""), count);
        return request_refuse(request, MHD_HTTP_UNPROCESSABLE_CONTENT);
    }
    return 0;
}

static int join_group(struct db *db, const char *group, int64_t user_id, struct message *error)
{
    int64_t id = group ? groups_provide(db, group, error) : 0;
    return id > 0 ? groups_set_member(db, id, user_id, true, error) : (int)id;
}

static int import_entry(struct request *request, const struct import *import, cJSON *entry,
                        struct message *error)
{
    struct db *db = request->server->db;
    struct new_account account = {.name = json_string(entry, "name", "")};
    struct user_details details = {json_string(entry, "display_name", NULL),
                                   json_string(entry, "student_number", NULL)};
    bool is_new = roster_entries_has_action(entry, "create");
    int64_t id = is_new ? account_create(db, &account, ROLE_LEARNER,
                                         request->server->config->new_user_hours, error)
                        : users_find(db, account.name, error);
    if (id < 0 || users_set_details(db, id, details, error) < 0 ||
        (!is_new && certify_holder(db, id, error) < 0) ||
        join_group(db, import->group, id, error) < 0 ||
        join_group(db, json_string(entry, "group", NULL), id, error) < 0)
        return -1;
    if (!is_new && !import->new_links)
        return 0;
    cleanup_record(sign_in_link) link = api_add_link(request, id, import->link_hours, error);
    if (!link)
        return -1;
    g_autofree char *expiry = time_print(link->expires_ms);
    json_set_text(entry, "url", link->url);
    json_set_text(entry, "expires_at", expiry);
    return 0;
}

static int import_all(struct request *request, const struct import *import, cJSON *entries,
                      struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction || refuse_faults(request, entries, error) < 0)
        return -1;
    cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        if (import_entry(request, import, entry, error) < 0)
            return -1;
    return db_commit(transaction, error);
}

static int respond_roster(struct request *request, cJSON *roster, bool dry_run)
{
    const cJSON *entries = json_member(roster, "rows");
    cJSON_AddBoolToObject(roster, "dry_run", dry_run);
    cJSON_AddNumberToObject(roster, "created", count_action(entries, "create"));
    cJSON_AddNumberToObject(roster, "existing", count_action(entries, "existing"));
    cJSON_AddNumberToObject(roster, "faults", count_action(entries, "fault"));
    return respond_json(request, MHD_HTTP_OK, roster);
}

/* Leaves the roster, whose rows are entries, as the request's state. */
static int read_roster(struct request *request, struct message *error)
{
    const GString *bytes = body_bytes(request);
    const char *encoding =
        request_parameter(request, "encoding") ?: roster_encoding_find(bytes, error);
    if (!encoding)
        return request_refuse(request, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE);
    cJSON *roster = roster_file_read(bytes, encoding, error);
    if (!roster)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    json_set(roster, "rows", roster_entries_draft(json_member(roster, "rows")));
    request->state = roster;
    request->free_state = (GDestroyNotify)cJSON_Delete;
    return 0;
}

static int send_preview(struct request *request, struct message *error)
{
    if (read_roster(request, error) < 0 ||
        roster_entries_match(request->server->db, json_member(request->state, "rows"), error) < 0)
        return -1;
    return respond_roster(request, request->state, true);
}

int api_import_roster(struct request *request, struct message *error)
{
    struct import import;
    if (read_options(request, &import, error) < 0)
        return -1;
    int done = offload(request, import.dry_run ? send_preview : read_roster, error);
    if (done <= 0)
        return done;
    /* Users are matched here, so that nobody can join between the look and the act. */
    cJSON *entries = json_member(request->state, "rows");
    if (roster_entries_match(request->server->db, entries, error) < 0 ||
        import_all(request, &import, entries, error) < 0)
        return -1;
    return respond_roster(request, request->state, false);
}
