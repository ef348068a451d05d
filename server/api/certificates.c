#include "server/api/certificates.h"

#include "server/api/api.h"
#include "server/api/exam_changes.h"
#include "server/api/exams.h"
#include "server/exams/certify.h"
#include "server/http/page.h"
#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/revisions/backlog.h"
#include "server/store/certificates.h"

static void add_url(const struct request *request, struct certificate *certificate)
{
    g_autofree char *path = g_strconcat("/certificates/", certificate->id, NULL);
    certificate->url = peer_public_url(request, path);
}

struct certificate *api_find_certificate(struct request *request, struct message *error)
{
    struct certificate *certificate;
    if (certificates_find(request->server->db, request->id, &certificate, error) == 0 &&
        !certificate)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "This pool has issued no such certificate.",
               "此资源池没有签发过该证书。");
    if (certificate)
        add_url(request, certificate);
    return certificate;
}

int api_get_certificate(struct request *request, struct message *error)
{
    cleanup_record(certificate) certificate = api_find_certificate(request, error);
    return certificate ? respond_record(request, MHD_HTTP_OK, certificate, certificate) : -1;
}

int api_list_certificates(struct request *request, struct message *error)
{
    cleanup_list(certificate) certificates = {0};
    if (certificates_list(request->server->db, request->user.id, &certificates, error) < 0)
        return -1;
    FOR_EACH (certificate, certificates)
        add_url(request, certificate);
    return respond_list(request, certificate, certificates);
}

int api_get_exam_certificate(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    struct candidate candidate = {request->id, request->user.id};
    cleanup_record(exam) exam = api_find_exam(request, request->id, error);
    cleanup_record(certificate) valid = NULL;
    int64_t revoked = exam ? certificates_count_revoked(db, candidate, error) : -1;
    if (revoked < 0 || certificates_find_current(db, candidate, &valid, error) < 0)
        return -1;
    if (revoked)
        return REFUSE(request, MHD_HTTP_GONE, error,
                      "Your certificate for this exam was revoked. Ask your instructor.",
                      "你在此考试中的证书已被撤销。请联系教师。");
    if (!valid)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have not passed this exam.",
                      "你尚未通过此考试。");
    add_url(request, valid);
    return respond_record(request, MHD_HTTP_OK, certificate, valid);
}

static struct certificate_key *read_key(struct db *db, struct message *error)
{
    cleanup_list(text) seeds = {0};
    if (certificates_list_seeds(db, &seeds, error) < 0)
        return NULL;
    cleanup_record(certificate_key) key =
        certificate_key_copy(&(struct certificate_key){.algorithm = "Ed25519"});
    FOR_EACH (seed, seeds) {
        char *public_key = certificate_public_key(seed, error);
        if (!public_key)
            return NULL;
        if (key->public_key)
            LIST_ADD(key->former_keys, public_key);
        else
            key->public_key = public_key;
    }
    return g_steal_pointer(&key);
}

int api_get_certificate_key(struct request *request, struct message *error)
{
    cleanup_record(certificate_key) key = read_key(request->server->db, error);
    return key ? respond_record(request, MHD_HTTP_OK, certificate_key, key) : -1;
}

/* Naming the old key keeps a slip, or a repeated request, from replacing the new one. */
static int replace_key(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    cleanup_record(certificate_key) key = read_key(db, error);
    if (!key)
        return -1;
    if (g_ascii_strcasecmp(request_body(request, key_replacement)->replaces, key->public_key) != 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "That is not the pool's key now.",
                      "这不是资源池当前的公钥。");
    /* It tells a later call of the handler that the key is replaced. */
    request->state = g_steal_pointer(&key);
    request->free_state = (GDestroyNotify)certificate_key_free;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || certificates_replace_key(db, error) < 0)
        return -1;
    return backlog_commit(request->server, transaction, (struct chore){.task = TASK_SIGN}, error);
}

int api_replace_certificate_key(struct request *request, struct message *error)
{
    if (!request->state && replace_key(request, error) < 0)
        return -1;
    int is_signed = api_await_backlog(request, error);
    return is_signed <= 0 ? is_signed : api_get_certificate_key(request, error);
}

static int set_revoked(struct request *request, bool is_revoked, const char *reason,
                       struct message *error)
{
    struct db *db = request->server->db;
    cleanup_record(certificate) certificate = api_find_certificate(request, error);
    if (!certificate)
        return -1;
    if (certificate->state == CERTIFICATE_WITHDRAWN)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "This certificate was withdrawn. The gradebook has the one that stands.",
                      "此证书已失效。当前有效的证书见成绩册。");
    struct candidate candidate = {certificate->exam_id, certificate->user_id};
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int status = is_revoked ? certificates_revoke(db, candidate, reason, error)
                            : certificates_restore(db, candidate, error);
    if (status < 0 || certify(db, candidate, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    return api_get_certificate(request, error);
}

int api_revoke_certificate(struct request *request, struct message *error)
{
    return set_revoked(request, true, request_body(request, revocation)->reason, error);
}

int api_restore_certificate(struct request *request, struct message *error)
{
    return set_revoked(request, false, NULL, error);
}
