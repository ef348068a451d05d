#include "server/exams/certify.h"

#include "server/exams/standing.h"
#include "server/store/certificates.h"
#include "server/store/exams.h"
#include "server/store/secret.h"
#include "server/store/webhooks.h"

enum {
    /* Whoever knows the id can read the certificate. */
    ID_BYTES = 16,
};

static cJSON *draw_up(const struct exam_terms *exam, const struct standing *standing)
{
    cleanup_list(certified_job) submissions = {0};
    FOR_EACH (best, standing->problems) {
        struct certified_job job = {best->problem,       best->job,     best->score.value,
                                    best->source_sha256, best->backend, best->soc};
        if (best->job)
            LIST_ADD(submissions, certified_job_copy(&job));
    }
    g_autofree char *id = secret_random(ID_BYTES);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%FT%TZ");
    return signed_certificate_to_json(&(struct signed_certificate){
        .format = CERTIFICATE_FORMAT,
        .id = id,
        .learner = standing->display_name ?: standing->name,
        .user = standing->name,
        .student_number = standing->student_number,
        .exam = exam->id,
        .title = exam->title,
        .score = standing->score,
        .issued_at = date,
        .submissions = submissions,
    });
}

static int issue(struct db *db, struct candidate candidate, const struct standing *standing,
                 struct message *error)
{
    cleanup_record(exam) exam = NULL;
    g_autofree char *seed = certificates_read_seed(db, error);
    if (!seed || exams_find(db, candidate.exam_id, 0, &exam, error) < 0)
        return -1;
    g_autoptr(cJSON) form = draw_up(&exam->terms, standing);
    if (certificate_sign(form, seed, error) < 0 ||
        webhooks_emit(db, "certificate.issued", form, error) < 0)
        return -1;
    return certificates_add(db, candidate, form, error);
}

static bool is_up_to_date(const struct certificate *held, const struct standing *standing)
{
    cleanup_record(signed_certificate) form = signed_certificate_from_json(held->form);
    return !held->corrected && form->score >= standing->score;
}

int certify(struct db *db, struct candidate candidate, struct message *error)
{
    cleanup_record(standing) standing = standing_read(db, candidate, error);
    cleanup_record(certificate) held = NULL;
    if (!standing || certificates_follow_results(db, candidate, standing->passed, error) < 0 ||
        certificates_find_current(db, candidate, &held, error) < 0)
        return -1;
    if (!standing->passed || (held && is_up_to_date(held, standing)))
        return 0;
    return issue(db, candidate, standing, error);
}

int certify_holder(struct db *db, int64_t user_id, struct message *error)
{
    cleanup_list(text) exam_ids = {0};
    if (certificates_list_exams(db, user_id, &exam_ids, error) < 0)
        return -1;
    FOR_EACH (exam_id, exam_ids)
        if (certify(db, (struct candidate){exam_id, user_id}, error) < 0)
            return -1;
    return 0;
}
