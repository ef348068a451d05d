#include "server/exams/certify.h"

#include "common/protocol/certificate.h"
#include "server/exams/standing.h"
#include "server/store/certificates.h"
#include "server/store/exams.h"
#include "server/store/secret.h"
#include "server/store/webhooks.h"

enum {
    /* Whoever knows the id can read the certificate. */
    ID_BYTES = 16,
};

static cJSON *list_submissions(const cJSON *standing)
{
    static const char *const KEYS[] = {"problem",       "job",     "score",
                                       "source_sha256", "backend", "soc"};
    cJSON *submissions = cJSON_CreateArray();
    const cJSON *best;
    cJSON_ArrayForEach (best, json_member(standing, "problems")) {
        if (!json_string(best, "job", NULL))
            continue;
        cJSON *submission = cJSON_CreateObject();
        for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
            json_set(submission, KEYS[i], cJSON_Duplicate(json_member(best, KEYS[i]), true));
        cJSON_AddItemToArray(submissions, submission);
    }
    return submissions;
}

static cJSON *draw_up(const cJSON *exam, const cJSON *standing)
{
    g_autofree char *id = secret_random(ID_BYTES);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%FT%TZ");
    const char *user = json_string(standing, "name", "");

    cJSON *certificate = cJSON_CreateObject();
    json_set_text(certificate, "format", CERTIFICATE_FORMAT);
    json_set_text(certificate, "id", id);
    json_set_text(certificate, "learner", json_string(standing, "display_name", user));
    json_set_text(certificate, "user", user);
    json_set_text(certificate, "student_number", json_string(standing, "student_number", NULL));
    json_set_text(certificate, "exam", json_string(exam, "id", ""));
    json_set_text(certificate, "title", json_string(exam, "title", ""));
    json_set_text(certificate, "title_zh", json_string(exam, "title_zh", ""));
    cJSON_AddNumberToObject(certificate, "score", json_number(standing, "score", 0));
    json_set_text(certificate, "issued_at", date);
    json_set(certificate, "submissions", list_submissions(standing));
    return certificate;
}

static int issue(struct db *db, struct candidate candidate, const cJSON *standing,
                 struct message *error)
{
    g_autoptr(cJSON) exam = NULL;
    g_autofree char *seed = certificates_read_seed(db, error);
    if (!seed || exams_find(db, candidate.exam_id, 0, &exam, error) < 0)
        return -1;
    g_autoptr(cJSON) certificate = draw_up(exam, standing);
    if (certificate_sign(certificate, seed, error) < 0 ||
        webhooks_emit(db, "certificate.issued", certificate, error) < 0)
        return -1;
    return certificates_add(db, candidate, certificate, error);
}

int certify(struct db *db, struct candidate candidate, struct message *error)
{
    g_autoptr(cJSON) standing = standing_describe(db, candidate, error);
    g_autoptr(cJSON) held = NULL;
    bool has_passed = json_is_true(standing, "passed");
    if (!standing || certificates_follow_results(db, candidate, has_passed, error) < 0 ||
        certificates_find_current(db, candidate, &held, error) < 0)
        return -1;
    bool is_up_to_date =
        cJSON_IsNull(json_member(held, "corrected")) &&
        json_number(json_member(held, "signed"), "score", 0) >= json_number(standing, "score", 0);
    if (!has_passed || is_up_to_date)
        return 0;
    return issue(db, candidate, standing, error);
}

int certify_holder(struct db *db, int64_t user_id, struct message *error)
{
    g_autoptr(cJSON) exams = certificates_list_exams(db, user_id, error);
    const cJSON *row;
    cJSON_ArrayForEach (row, exams)
        if (certify(db, (struct candidate){json_string(row, "exam", ""), user_id}, error) < 0)
            return -1;
    return exams ? 0 : -1;
}
