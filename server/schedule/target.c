#include "server/schedule/target.h"

#include "common/protocol/soc.h"

enum aspect {
    ASPECT_BACKEND,
    ASPECT_CHIP,
    ASPECT_TOOLKIT,
};

static const struct phrase ASPECTS[] = {
    {"backend", "后端"}, {"chip", "芯片"}, {"toolkit", "工具包"}};

static const char *value_of(const struct target *target, enum aspect aspect)
{
    if (aspect == ASPECT_BACKEND)
        return backend_kind_name(target->backend);
    return aspect == ASPECT_CHIP ? target->soc : target->toolkit;
}

static bool meets(const struct target *known, struct target wanted)
{
    const struct soc *soc = soc_find(known->soc);
    return (!wanted.backend || wanted.backend == known->backend) &&
           (!wanted.toolkit || g_str_equal(wanted.toolkit, known->toolkit)) &&
           (!wanted.soc || (soc && soc_matches(soc, wanted.soc)));
}

static bool is_known(struct target_list known, struct target wanted)
{
    FOR_EACH (target, known)
        if (meets(target, wanted))
            return true;
    return false;
}

static void add_choices(struct text_list *choices, struct target_list known, struct target within,
                        enum aspect aspect)
{
    FOR_EACH (target, known)
        if (meets(target, within) && !text_list_has(*choices, value_of(target, aspect)))
            text_list_add(choices, value_of(target, aspect));
}

/* `within` has the aspects of `wanted` that come before the one at fault. */
static int refuse(struct target_list known, struct target wanted, struct target within,
                  enum aspect at_fault, struct message *error)
{
    cleanup_list(text) choices = {0};
    add_choices(&choices, known, within, at_fault);
    g_autofree char *list = text_list_join(choices);
    g_autoptr(GString) english = g_string_new(NULL);
    g_autoptr(GString) chinese = g_string_new(NULL);
    for (enum aspect aspect = ASPECT_BACKEND; aspect <= at_fault; aspect++) {
        const char *value = value_of(&wanted, aspect);
        if (!value)
            continue;
        g_string_append_printf(english, "%sthe %s %.100s", english->len ? " and " : "",
                               ASPECTS[aspect].en, value);
        g_string_append_printf(chinese, "%s%s为 %.100s", chinese->len ? "、" : "",
                               ASPECTS[aspect].zh, value);
    }
    message_format(error->en,
                   "This pool has never had a worker with %s. The choices for the %s: %s.",
                   english->str, ASPECTS[at_fault].en, list);
    message_format(error->zh, "此资源池从未有过%s 的 worker。%s可选：%s。", chinese->str,
                   ASPECTS[at_fault].zh, list);
    return -1;
}

static int check(struct target_list known, struct target wanted, struct message *error)
{
    struct target backend = {.backend = wanted.backend};
    struct target chip = {.backend = wanted.backend, .soc = wanted.soc};
    if (known.count == 0 || is_known(known, wanted))
        return 0;
    if (!is_known(known, backend))
        return refuse(known, wanted, (struct target){0}, ASPECT_BACKEND, error);
    if (!is_known(known, chip))
        return refuse(known, wanted, backend, ASPECT_CHIP, error);
    return refuse(known, wanted, chip, ASPECT_TOOLKIT, error);
}

/* A command pays for a device from its start to its end, so only grading takes a card unasked. */
static enum backend_kind default_backend(struct target_list known, const struct job_options *asked)
{
    struct target wanted = target_asked(asked);
    bool is_graded = job_kind_is(asked->kind, KIND_IS_GRADED);
    wanted.backend = is_graded ? BACKEND_NPU : BACKEND_CPU;
    if (is_known(known, wanted))
        return wanted.backend;
    /* A build holds no device, and a toolkit's version tells the backend. */
    return is_graded || !job_kind_is(asked->kind, KIND_TAKES_DEVICE) || wanted.toolkit
               ? BACKEND_NONE
               : BACKEND_CPU;
}

int target_choose_backend(struct target_list known, const struct job_options *asked,
                          enum backend_kind *backend, struct message *error)
{
    struct target wanted = target_asked(asked);
    *backend = wanted.backend = wanted.backend ?: default_backend(known, asked);
    return check(known, wanted, error);
}

struct text_list target_list_socs(struct target_list known, const struct job_options *asked,
                                  const struct offer *offer)
{
    struct text_list socs = {0};
    FOR_EACH (name, offer->socs)
        text_list_add(&socs, name);
    add_choices(&socs, known, (struct target){.backend = offer->backend, .toolkit = asked->toolkit},
                ASPECT_CHIP);
    return socs;
}
