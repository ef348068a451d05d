#include "server/exams/effects.h"

#include "server/exams/backlog.h"
#include "server/exams/standing.h"
#include "server/store/exams.h"
#include "server/store/regrades.h"
#include "server/store/sketch.h"

/* What may happen to a certificate, the gravest first. */
static const char *const FATES[] = {"withdrawn", "restored", "issued"};

/* One learner at one exam, before and after. */
struct outcome {
    struct candidate candidate;
    cJSON *before, *after;
    const cJSON *fates;
};

static void outcome_clear(void *data)
{
    struct outcome *outcome = data;
    cJSON_Delete(outcome->before);
    cJSON_Delete(outcome->after);
}

static char *key_of(const cJSON *row)
{
    return g_strdup_printf("%s %.0f", json_string(row, "exam", ""), json_number(row, "user_id", 0));
}

static GArray *list_outcomes(struct db *db, const cJSON *candidates, const cJSON *certificates,
                             struct message *error)
{
    g_autoptr(GHashTable) fates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) outcomes = g_array_new(false, true, sizeof(struct outcome));
    g_array_set_clear_func(outcomes, outcome_clear);
    cJSON *row;
    cJSON_ArrayForEach (row, certificates)
        g_hash_table_insert(fates, key_of(row), row);
    cJSON_ArrayForEach (row, candidates) {
        g_autofree char *key = key_of(row);
        struct outcome outcome = {attempts_candidate_of(row),
                                  .fates = g_hash_table_lookup(fates, key)};
        outcome.after = standing_describe(db, outcome.candidate, error);
        if (!outcome.after)
            return NULL;
        g_array_append_val(outcomes, outcome);
    }
    return g_steal_pointer(&outcomes);
}

static double count_attempts(const cJSON *standing)
{
    double count = 0;
    const cJSON *problem;
    cJSON_ArrayForEach (problem, json_member(standing, "problems"))
        count += json_number(problem, "attempts_used", 0);
    return count;
}

static cJSON *describe_side(const cJSON *standing)
{
    cJSON *side = cJSON_CreateObject();
    cJSON_AddNumberToObject(side, "score", json_number(standing, "score", 0));
    cJSON_AddBoolToObject(side, "passed", json_is_true(standing, "passed"));
    cJSON_AddNumberToObject(side, "attempts", count_attempts(standing));
    return side;
}

static void add_side(cJSON *learner, const char *prefix, const cJSON *side)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, side) {
        g_autofree char *key = g_strconcat(prefix, member->string, NULL);
        json_set(learner, key, cJSON_Duplicate(member, false));
    }
}

static void add_outcome(cJSON *effects, const struct outcome *outcome)
{
    g_autoptr(cJSON) before = describe_side(outcome->before);
    g_autoptr(cJSON) after = describe_side(outcome->after);
    if (!outcome->fates && cJSON_Compare(before, after, true))
        return;
    cJSON *learner = cJSON_CreateObject();
    json_set_text(learner, "name", json_string(outcome->after, "name", ""));
    json_set_text(learner, "display_name", json_string(outcome->after, "display_name", NULL));
    add_side(learner, "old_", before);
    add_side(learner, "new_", after);
    const char *gravest = NULL;
    cJSON *totals = json_member(effects, "certificates");
    for (size_t i = 0; i < G_N_ELEMENTS(FATES); i++) {
        double count = json_number(outcome->fates, FATES[i], 0);
        json_set(totals, FATES[i], cJSON_CreateNumber(json_number(totals, FATES[i], 0) + count));
        gravest = gravest ?: count > 0 ? FATES[i] : NULL;
    }
    json_set_text(learner, "certificate", gravest);
    cJSON_AddItemToArray(json_member(effects, "learners"), learner);
}

static cJSON *no_effects(void)
{
    cJSON *effects = cJSON_CreateObject();
    cJSON_AddArrayToObject(effects, "learners");
    cJSON *totals = cJSON_AddObjectToObject(effects, "certificates");
    for (size_t i = 0; i < G_N_ELEMENTS(FATES); i++)
        cJSON_AddNumberToObject(totals, FATES[i], 0);
    return effects;
}

/* `exam` is NULL for one that the act brings back. */
static cJSON *sum_up(struct db *db, const char *exam_id, const cJSON *exam, GArray *outcomes,
                     struct message *error)
{
    g_autoptr(cJSON) effects = no_effects();
    for (guint i = 0; i < outcomes->len; i++) {
        struct outcome *outcome = &g_array_index(outcomes, struct outcome, i);
        if (!g_str_equal(outcome->candidate.exam_id, exam_id))
            continue;
        outcome->before = exam ? standing_describe(db, outcome->candidate, error) : NULL;
        if (exam && !outcome->before)
            return NULL;
        add_outcome(effects, outcome);
    }
    return g_steal_pointer(&effects);
}

static int add_other_exams(struct db *db, cJSON *effects, const char *own_id, GArray *outcomes,
                           struct message *error)
{
    cJSON *others = cJSON_AddArrayToObject(effects, "other_exams");
    g_autoptr(cJSON) exams = exams_list(db, 0, error);
    const cJSON *exam;
    cJSON_ArrayForEach (exam, exams) {
        const char *id = json_string(exam, "id", "");
        if (g_str_equal(id, own_id))
            continue;
        g_autoptr(cJSON) other = sum_up(db, id, exam, outcomes, error);
        if (!other)
            return -1;
        json_set_text(other, "exam", id);
        json_set_text(other, "title", json_string(exam, "title", ""));
        json_set_text(other, "title_zh", json_string(exam, "title_zh", ""));
        if (json_member(other, "learners")->child)
            cJSON_AddItemToArray(others, g_steal_pointer(&other));
    }
    return exams ? 0 : -1;
}

cJSON *effects_find(struct db *db, struct chore chore, struct message *error)
{
    if (backlog_do_at_once(db, chore, error) < 0)
        return NULL;
    g_autoptr(cJSON) candidates =
        chore.regrade_id
            ? regrades_list_candidates(db, chore.regrade_id, error)
            : attempts_list_entrants(db, (struct candidate){chore.exam_id, chore.user_id}, error);
    g_autoptr(cJSON) certificates = candidates ? sketch_list_certificates(db, error) : NULL;
    g_autoptr(GArray) outcomes =
        certificates ? list_outcomes(db, candidates, certificates, error) : NULL;
    g_autoptr(cJSON) exam = NULL;
    if (!outcomes || sketch_end(db, error) < 0 ||
        exams_find(db, chore.exam_id, 0, &exam, error) < 0)
        return NULL;
    g_autoptr(cJSON) effects = sum_up(db, chore.exam_id, exam, outcomes, error);
    if (!effects ||
        (chore.regrade_id && add_other_exams(db, effects, chore.exam_id, outcomes, error) < 0))
        return NULL;
    return g_steal_pointer(&effects);
}
