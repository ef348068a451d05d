#include "server/accounts/account.h"

#include <math.h>
#include <string.h>

#include "common/record/check.h"
#include "server/store/ledger.h"

char *account_normalize_name(const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    return g_strstrip(g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC));
}

/* A name must be able to stand as one segment of a path. */
int account_check_name(const char *name, struct message *error)
{
    if (strspn(name, ".") < strlen(name) && !strchr(name, '/') &&
        g_utf8_strlen(name, -1) <= LONGEST_LINE)
        return 0;
    return FAIL(error, "A user name has 1 to %d characters, no slash, and more than dots.",
                "用户名须有 1 到 %d 个字符，不能含斜杠，也不能全是句点。", LONGEST_LINE);
}

int account_find_number_holder(struct db *db, const char *number, const struct user_profile *user,
                               struct user_profile **holder, struct message *error)
{
    *holder = NULL;
    /* Users of an old data folder may share a number, and can still have their names corrected. */
    g_autofree char *own =
        account_normalize_name(user && user->student_number ? user->student_number : "");
    if (!number || g_ascii_strcasecmp(number, own) == 0)
        return 0;
    int64_t id = users_find_by_number(db, number, error);
    if (id > 0)
        *holder = users_describe(db, id, error);
    return id == 0 || *holder ? 0 : -1;
}

char *account_name_person(const struct user_profile *user)
{
    if (!user->display_name || g_str_equal(user->name, user->display_name))
        return g_strdup(user->name);
    return g_strdup_printf("%s (%s)", user->display_name, user->name);
}

int64_t account_create(struct db *db, const struct new_account *account, enum role role,
                       double card_hours, struct message *error)
{
    int64_t id = users_add(db, account->name, role, isinf(card_hours), error);
    struct user_details details = {account->display_name, account->student_number};
    if (id < 0 || users_set_details(db, id, details, error) < 0)
        return -1;
    if (!isinf(card_hours) &&
        ledger_grant(db, id, llround(card_hours * LEDGER_US_PER_HOUR), "new user", error) < 0)
        return -1;
    return id;
}
