#include "server/store/certificates.h"

#include "common/protocol/certificate.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/exams/backlog.h"
#include "server/exams/certify.h"
#include "server/exams/entry.h"
#include "server/http/peer.h"
#include "server/http/respond.h"

static void add_url(const struct request *request, cJSON *certificate)
{
    g_autofree char *path = g_strconcat("/certificates/", json_string(certificate, "id", ""), NULL);
    g_autofree char *url = peer_public_url(request, path);
    json_set_text(certificate, "url", url);
}

cJSON *api_find_certificate(struct request *request, struct message *error)
{
    cJSON *certificate;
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
    g_autoptr(cJSON) certificate = api_find_certificate(request, error);
    return certificate ? respond_json(request, MHD_HTTP_OK, certificate) : -1;
}

int api_list_certificates(struct request *request, struct message *error)
{
    g_autoptr(cJSON) certificates = certificates_list(request->server->db, request->user.id, error);
    cJSON *certificate;
    cJSON_ArrayForEach (certificate, certificates)
        add_url(request, certificate);
    return certificates ? respond_items(request, certificates, NULL) : -1;
}

int api_get_exam_certificate(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    struct candidate candidate = {request->id, request->user.id};
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    g_autoptr(cJSON) valid = NULL;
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
    return respond_json(request, MHD_HTTP_OK, valid);
}

static char *read_public_key(struct db *db, struct message *error)
{
    g_autofree char *seed = certificates_read_seed(db, error);
    return seed ? certificate_public_key(seed, error) : NULL;
}

int api_get_certificate_key(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *public_key = read_public_key(db, error);
    g_autoptr(cJSON) former_seeds = public_key ? certificates_list_former_seeds(db, error) : NULL;
    if (!former_seeds)
        return -1;
    g_autoptr(cJSON) key = cJSON_CreateObject();
    json_set_text(key, "algorithm", "Ed25519");
    json_set_text(key, "public_key", public_key);
    cJSON *former_keys = cJSON_AddArrayToObject(key, "former_keys");
    const cJSON *row;
    cJSON_ArrayForEach (row, former_seeds) {
        g_autofree char *former_key = certificate_public_key(json_string(row, "seed", ""), error);
        if (!former_key)
            return -1;
        cJSON_AddItemToArray(former_keys, json_text(former_key));
    }
    return respond_json(request, MHD_HTTP_OK, key);
}

/* Naming the old key keeps a slip, or a repeated request, from replacing the new one. */
static int replace_key(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const char *named;
    g_autofree char *public_key = read_public_key(db, error);
    if (!public_key || FIELDS_ALLOW(request, error, "replaces") < 0 ||
        fields_text(request, "replaces", &named, error) < 0)
        return -1;
    if (g_ascii_strcasecmp(named, public_key) != 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "That is not the pool's key now.",
                      "这不是资源池当前的公钥。");
    /* It tells a later call of the handler that the key is replaced. */
    request->state = g_steal_pointer(&public_key);
    request->free_state = g_free;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || certificates_replace_key(db, error) < 0)
        return -1;
    return backlog_commit(request->server, transaction, (struct chore){.task = TASK_SIGN}, error);
}

int api_replace_certificate_key(struct request *request, struct message *error)
{
    if (!request->state && replace_key(request, error) < 0)
        return -1;
    int is_signed = backlog_await(request, error);
    return is_signed <= 0 ? is_signed : api_get_certificate_key(request, error);
}

static int set_revoked(struct request *request, bool is_revoked, const char *reason,
                       struct message *error)
{
    struct db *db = request->server->db;
    g_autoptr(cJSON) certificate = api_find_certificate(request, error);
    g_autoptr(cJSON) holder = NULL;
    if (!certificate || certificates_find_holder(db, request->id, &holder, error) < 0)
        return -1;
    if (g_str_equal(json_string(certificate, "state", ""), "withdrawn"))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "This certificate was withdrawn. The gradebook has the one that stands.",
                      "此证书已失效。当前有效的证书见成绩册。");
    struct candidate candidate = attempts_candidate_of(holder);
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
    g_autofree char *reason = NULL;
    if (FIELDS_ALLOW(request, error, "reason") < 0 ||
        fields_line(request, "reason", &reason, error) < 0)
        return -1;
    return set_revoked(request, true, reason, error);
}

int api_restore_certificate(struct request *request, struct message *error)
{
    return set_revoked(request, false, NULL, error);
}
