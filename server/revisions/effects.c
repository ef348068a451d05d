#include "server/revisions/effects.h"

#include "server/exams/standing.h"
#include "server/revisions/backlog.h"
#include "server/store/attempts.h"
#include "server/store/exams.h"
#include "server/store/regrades.h"
#include "server/store/sketch.h"

static struct maybe_integer count_attempts(const struct standing *standing)
{
    int64_t count = 0;
    FOR_EACH (problem, standing->problems)
        count += problem->attempts_used;
    return some_integer(count);
}

static enum certificate_fate gravest_fate(const struct certificate_counts *counts)
{
    if (counts->withdrawn > 0)
        return FATE_WITHDRAWN;
    return counts->restored > 0 ? FATE_RESTORED : counts->issued > 0 ? FATE_ISSUED : FATE_NONE;
}

/* Reads how the candidate stands in the sketch. */
static int add_outcome(struct db *db, struct candidate candidate,
                       struct learner_effect_list *outcomes, struct message *error)
{
    cleanup_record(standing) after = standing_read(db, candidate, error);
    cleanup_record(certificate_counts) counts = NULL;
    if (!after || sketch_count_certificates(db, candidate, &counts, error) < 0)
        return -1;
    struct learner_effect outcome = {
        .name = after->name,
        .display_name = after->display_name,
        .old_attempts = some_integer(0),
        .new_score = after->score,
        .new_passed = after->passed,
        .new_attempts = count_attempts(after),
        .certificate = gravest_fate(counts),
        .certificates = counts,
    };
    LIST_ADD(*outcomes, learner_effect_copy(&outcome));
    return 0;
}

static int read_before(struct db *db, struct candidate candidate, struct learner_effect *outcome,
                       struct message *error)
{
    cleanup_record(standing) before = standing_read(db, candidate, error);
    if (!before)
        return -1;
    outcome->old_score = before->score;
    outcome->old_passed = before->passed;
    outcome->old_attempts = count_attempts(before);
    return 0;
}

static bool differs(const struct learner_effect *outcome)
{
    return outcome->certificate || outcome->old_score != outcome->new_score ||
           outcome->old_passed != outcome->new_passed ||
           outcome->old_attempts.value != outcome->new_attempts.value;
}

/* Each candidate has the outcome at the same index. */
static int sum_up(struct db *db, const char *exam_id, struct candidate_list candidates,
                  struct learner_effect_list outcomes, struct effects *effects,
                  struct message *error)
{
    /* There is none yet if the act brings it back. */
    cleanup_record(exam) exam = NULL;
    if (exams_find(db, exam_id, 0, &exam, error) < 0)
        return -1;
    effects->certificates = certificate_counts_new();
    for (size_t i = 0; i < candidates.count; i++) {
        struct learner_effect *outcome = outcomes.items[i];
        if (!g_str_equal(candidates.items[i]->exam_id, exam_id))
            continue;
        if (exam && read_before(db, *candidates.items[i], outcome, error) < 0)
            return -1;
        effects->certificates->withdrawn += outcome->certificates->withdrawn;
        effects->certificates->restored += outcome->certificates->restored;
        effects->certificates->issued += outcome->certificates->issued;
        if (differs(outcome))
            LIST_ADD(effects->learners, learner_effect_copy(outcome));
    }
    return 0;
}

static int sum_up_others(struct db *db, const char *own_id, struct candidate_list candidates,
                         struct learner_effect_list outcomes, struct exam_effects_list *others,
                         struct message *error)
{
    cleanup_list(exam) exams = {0};
    if (exams_list(db, 0, &exams, error) < 0)
        return -1;
    FOR_EACH (exam, exams) {
        if (g_str_equal(exam->terms.id, own_id))
            continue;
        cleanup_record(exam_effects) other = exam_effects_copy(
            &(struct exam_effects){.exam = exam->terms.id, .title = exam->terms.title});
        if (sum_up(db, other->exam, candidates, outcomes, &other->effects, error) < 0)
            return -1;
        if (other->effects.learners.count > 0)
            LIST_ADD(*others, g_steal_pointer(&other));
    }
    return 0;
}

int effects_find(struct db *db, struct chore chore, struct effects *effects,
                 struct exam_effects_list *others, struct message *error)
{
    struct candidate subject = {chore.exam_id, chore.user_id};
    cleanup_list(candidate) candidates = {0};
    cleanup_list(learner_effect) outcomes = {0};
    if (backlog_do_at_once(db, chore, error) < 0 ||
        (chore.regrade_id ? regrades_list_candidates(db, chore.regrade_id, &candidates, error)
                          : attempts_list_entrants(db, subject, &candidates, error)) < 0)
        return -1;
    FOR_EACH (candidate, candidates)
        if (add_outcome(db, *candidate, &outcomes, error) < 0)
            return -1;
    if (sketch_end(db, error) < 0 ||
        sum_up(db, chore.exam_id, candidates, outcomes, effects, error) < 0)
        return -1;
    return others ? sum_up_others(db, chore.exam_id, candidates, outcomes, others, error) : 0;
}
