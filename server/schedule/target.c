#include "server/schedule/target.h"

#include "common/protocol/route.h"
#include "common/protocol/soc.h"

static bool row_meets(const cJSON *row, struct target wanted)
{
    struct target known = target_of(row);
    const struct soc *soc = soc_find(known.soc);
    return (!wanted.backend || g_str_equal(wanted.backend, known.backend)) &&
           (!wanted.toolkit || g_str_equal(wanted.toolkit, known.toolkit)) &&
           (!wanted.soc || (soc && soc_matches(soc, wanted.soc)));
}

static bool is_known(const cJSON *known, struct target wanted)
{
    const cJSON *row;
    cJSON_ArrayForEach (row, known)
        if (row_meets(row, wanted))
            return true;
    return false;
}

static void add_choices(cJSON *choices, const cJSON *known, struct target within, const char *key)
{
    const cJSON *row;
    cJSON_ArrayForEach (row, known) {
        const char *value = json_string(row, key, "");
        if (row_meets(row, within) && !json_has_text(choices, value))
            cJSON_AddItemToArray(choices, json_text(value));
    }
}

struct member {
    const char *key, *english, *chinese;
};

static const struct member BACKEND = {"backend", "backend", "后端"};
static const struct member CHIP = {"soc", "chip", "芯片"};
static const struct member TOOLKIT = {"toolkit", "toolkit", "工具包"};

static void describe_member(GString *english, GString *chinese, const struct member *member,
                            const char *value)
{
    if (!value)
        return;
    g_string_append_printf(english, "%sthe %s %.100s", english->len ? " and " : "", member->english,
                           value);
    g_string_append_printf(chinese, "%s%s为 %.100s", chinese->len ? "、" : "", member->chinese,
                           value);
}

/* `within` holds the members that were found good before this one. */
static int refuse(const cJSON *known, struct target within, const struct member *member,
                  const char *value, struct message *error)
{
    g_autoptr(cJSON) choices = cJSON_CreateArray();
    add_choices(choices, known, within, member->key);
    g_autofree char *list = json_join(choices);
    g_autoptr(GString) english = g_string_new(NULL);
    g_autoptr(GString) chinese = g_string_new(NULL);
    describe_member(english, chinese, &BACKEND, within.backend);
    describe_member(english, chinese, &CHIP, within.soc);
    describe_member(english, chinese, member, value);
    message_format(error->en,
                   "This pool has never had a worker with %s. The choices for the %s: %s.",
                   english->str, member->english, list);
    message_format(error->zh, "此资源池从未有过%s 的 worker。%s可选：%s。", chinese->str,
                   member->chinese, list);
    return -1;
}

static int check(const cJSON *known, struct target wanted, struct message *error)
{
    struct target backend = {.backend = wanted.backend};
    struct target chip = {.backend = wanted.backend, .soc = wanted.soc};
    if (!known->child || is_known(known, wanted))
        return 0;
    if (!is_known(known, backend))
        return refuse(known, (struct target){0}, &BACKEND, wanted.backend, error);
    if (!is_known(known, chip))
        return refuse(known, backend, &CHIP, wanted.soc, error);
    return refuse(known, chip, &TOOLKIT, wanted.toolkit, error);
}

/* A command pays for a device from its start to its end, so only grading takes a card unasked. */
static const char *default_backend(const cJSON *known, const cJSON *asked)
{
    struct target wanted = target_of(asked);
    bool is_graded = route_is_graded(asked);
    wanted.backend = is_graded ? "npu" : "cpu";
    if (is_known(known, wanted))
        return wanted.backend;
    /* A build holds no device, and a toolkit's version tells the backend. */
    return is_graded || !route_takes_device(asked) || wanted.toolkit ? NULL : "cpu";
}

int target_choose_backend(const cJSON *known, const cJSON *asked, const char **backend,
                          struct message *error)
{
    struct target wanted = target_of(asked);
    if (!wanted.backend)
        wanted.backend = default_backend(known, asked);
    *backend = wanted.backend;
    return check(known, wanted, error);
}

cJSON *target_list_socs(const cJSON *known, const cJSON *asked, const cJSON *offer)
{
    cJSON *socs = cJSON_Duplicate(json_member(offer, "socs"), true);
    struct target within = {.backend = json_string(offer, "backend", NULL),
                            .toolkit = json_string(asked, "toolkit", NULL)};
    add_choices(socs, known, within, "soc");
    return socs;
}
