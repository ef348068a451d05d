#include "server/store/groups.h"

/* The name is one segment of an address. */
int groups_check_name(const char *name, struct message *error)
{
    if (g_utf8_validate(name, -1, NULL) && g_regex_match_simple("^[^/\\p{C}]{1,64}\\z", name, 0, 0))
        return 0;
    return FAIL(error, "A group's name has 1 to 64 printable characters, and no slash.",
                "分组的名称应为 1 到 64 个可打印字符，且不含斜杠。");
}

int64_t groups_find(struct db *db, const char *name, struct message *error)
{
    return db_count(db, "SELECT id FROM groups WHERE name = ?", DB_ARGS(db_text(name)), error);
}

int64_t groups_provide(struct db *db, const char *name, struct message *error)
{
    if (db_run(db, "INSERT OR IGNORE INTO groups (name) VALUES (?)", DB_ARGS(db_text(name)),
               error) < 0)
        return -1;
    return groups_find(db, name, error);
}

int groups_list(struct db *db, struct group_summary_list *groups, struct message *error)
{
    return db_list(db, group_summary, groups,
                   "SELECT name, (SELECT count(*) FROM group_members WHERE group_id = id)"
                   " AS member_count FROM groups ORDER BY name",
                   NULL, error);
}

int groups_set_member(struct db *db, int64_t group_id, int64_t user_id, bool is_member,
                      struct message *error)
{
    return db_run(db,
                  is_member ? "INSERT OR IGNORE INTO group_members VALUES (?, ?)"
                            : "DELETE FROM group_members WHERE group_id = ? AND user_id = ?",
                  DB_ARGS(db_integer(group_id), db_integer(user_id)), error);
}

int groups_members(struct db *db, int64_t group_id, struct group_member_list *members,
                   struct message *error)
{
    return db_list(db, group_member, members,
                   "SELECT id, name, display_name FROM group_members JOIN users ON id = user_id"
                   " WHERE group_id = ? ORDER BY name",
                   DB_ARGS(db_integer(group_id)), error);
}

int groups_list_exams(struct db *db, const char *name, struct exam_title_list *exams,
                      struct message *error)
{
    return db_list(db, exam_title, exams,
                   "SELECT exams.id, title, title_zh FROM exams JOIN groups ON groups.id = group_id"
                   " WHERE name = ? AND coalesce(closes_ms >= now_ms(), TRUE) ORDER BY exams.rowid",
                   DB_ARGS(db_text(name)), error);
}
