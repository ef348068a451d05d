#include "server/store/invites.h"

#include <sodium.h>

#include "server/store/groups.h"

/* A code is copied from a slide, so it has none of 0, 1, I and O. It holds 60 bits. */
static const char ALPHABET[] = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
static const char PATTERN[] = "XXXX-XXXX-XXXX";

#define SELECT_DESCRIPTION                                                                         \
    "SELECT code, groups.name AS \"group\", users.name AS author, uses, max_uses, expires_ms"      \
    " FROM invites JOIN users ON users.id = author_id LEFT JOIN groups ON groups.id = group_id"

static char *make_code(void)
{
    char *code = g_strdup(PATTERN);
    for (char *next = code; *next; next++)
        if (*next != '-')
            *next = ALPHABET[randombytes_uniform(sizeof ALPHABET - 1)];
    return code;
}

static char *bare_code(const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    GString *bare = g_string_new(NULL);
    for (const char *next = plain; *next; next++)
        if (g_ascii_isalnum(*next))
            g_string_append_c(bare, g_ascii_toupper(*next));
    return g_string_free(bare, FALSE);
}

struct invite *invites_add(struct db *db, struct invite_terms terms, struct message *error)
{
    g_autofree char *code = make_code();
    struct invite *invite;
    if (db_run(db,
               "INSERT INTO invites (code, author_id, group_id, max_uses, expires_ms)"
               " VALUES (?, ?, nullif(?, 0), ?, now_ms() + round(? * 3600e3))",
               DB_ARGS(db_text(code), db_integer(terms.author_id), db_integer(terms.group_id),
                       db_integer(terms.max_uses), db_real(terms.hours)),
               error) < 0 ||
        db_find(db, invite, &invite, SELECT_DESCRIPTION " WHERE code = ?", DB_ARGS(db_text(code)),
                error) < 0)
        return NULL;
    return invite;
}

int invites_list(struct db *db, struct invite_list *invites, struct message *error)
{
    return db_list(db, invite, invites, SELECT_DESCRIPTION " ORDER BY invites.id DESC", NULL,
                   error);
}

int64_t invites_find_usable(struct db *db, const char *code, struct message *error)
{
    g_autofree char *bare = bare_code(code);
    return db_count(db,
                    "SELECT invites.id FROM invites JOIN users ON users.id = author_id"
                    " WHERE replace(code, '-', '') = ? AND uses < max_uses"
                    " AND expires_ms > now_ms() AND NOT disabled AND role != 'learner'",
                    DB_ARGS(db_text(bare)), error);
}

int invites_remove(struct db *db, const char *code, struct message *error)
{
    g_autofree char *bare = bare_code(code);
    return db_run(db, "DELETE FROM invites WHERE replace(code, '-', '') = ?",
                  DB_ARGS(db_text(bare)), error);
}

int invites_use(struct db *db, int64_t id, int64_t user_id, struct message *error)
{
    if (db_run(db, "UPDATE invites SET uses = uses + 1 WHERE id = ?", DB_ARGS(db_integer(id)),
               error) < 0)
        return -1;
    int64_t group_id =
        db_count(db, "SELECT group_id FROM invites WHERE id = ?", DB_ARGS(db_integer(id)), error);
    return group_id > 0 ? groups_set_member(db, group_id, user_id, true, error) : (int)group_id;
}
