#include "server/access/idempotency.h"

#include <string.h>

#include "server/access/sealed_answer.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/schedule/dispatch.h"
#include "server/store/problems.h"
#include "server/store/receipts.h"
#include "server/store/secret.h"

enum {
    LONGEST_KEY_BYTES = 255,
    /* A repeat is woken when the first request ends, so this is only how often it looks anyway. */
    REPEAT_WAIT_S = 60,
};

struct act {
    struct receipt receipt;
    bool awaits_answer; /* Its receipt is stored, without one. */
};

int idempotency_admit(struct request *request, struct message *error)
{
    const char *key = request_header(request, "Idempotency-Key");
    /* A worker's requests name their lease, which makes them safe to repeat. */
    if (!key || !g_str_equal(request->route->method, "POST") || !request->route->roles ||
        request->user.role == ROLE_WORKER)
        return 0;
    if (strlen(key) > LONGEST_KEY_BYTES)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "Idempotency-Key is longer than %d bytes.", "Idempotency-Key 超过 %d 字节。",
                      LONGEST_KEY_BYTES);
    request->idempotency_key = g_strdup(key);
    return 0;
}

static enum MHD_Result add_parameter(void *text, enum MHD_ValueKind kind G_GNUC_UNUSED,
                                     const char *name, const char *value)
{
    g_string_append_printf(text, " %zu:%s=%zu:%s", strlen(name), name, strlen(value ?: ""),
                           value ?: "");
    return MHD_YES;
}

static char *hash_request(const struct request *request)
{
    g_autofree char *body = body_digest(request);
    g_autoptr(GString) text = g_string_new(body);
    add_parameter(text, 0, "key", request->idempotency_key);
    add_parameter(text, 0, request->route->path, request->id);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_parameter, text);
    return secret_hash(text->str);
}

static int answer_again(struct request *request, const struct act *act, struct message *error)
{
    g_autoptr(GBytes) sealed = receipts_read_answer(request->server->db, &act->receipt, error);
    if (!sealed)
        return -1;
    if (sealed_answer_send(request, sealed))
        return 0;
    if (g_bytes_get_size(sealed) > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "This was done already, under another sign-in, and was not done again.",
                      "此操作已在另一次登录中完成，未重复执行。");
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "This was begun already, and its answer was lost. It was not done again: check "
                  "whether it took effect.",
                  "此操作先前已开始执行，但应答已丢失。未重复执行，请检查它是否已生效。");
}

static int check_receipt(struct request *request, const struct act *act, struct message *error)
{
    int match = receipts_match(request->server->db, &act->receipt, error);
    if (match == RECEIPT_OF_OTHER_REQUEST)
        return REFUSE(request, MHD_HTTP_UNPROCESSABLE_CONTENT, error,
                      "This Idempotency-Key was used for another request.",
                      "此 Idempotency-Key 已用于另一个请求。");
    if (match == RECEIPT_OF_SAME_REQUEST)
        return answer_again(request, act, error);
    return match < 0 ? -1 : 1;
}

int idempotency_check(struct request *request, struct act **act, struct message *error)
{
    if (!request->idempotency_key || *act || request->route->keeps_own_keys)
        return 1;
    g_autofree char *text =
        g_strdup_printf("%" G_GINT64_FORMAT " %s", request->user.id, request->idempotency_key);
    g_autofree char *id = secret_hash(text);
    GHashTable *under_way = request->server->acts_under_way;
    if (g_hash_table_contains(under_way, id)) {
        wait_for_topic(request, id, REPEAT_WAIT_S);
        wait_restart_clock(request);
        return 0;
    }
    g_hash_table_add(under_way, id);
    *act = g_new(struct act, 1);
    **act =
        (struct act){.receipt = {g_steal_pointer(&id), request->user.id, hash_request(request)}};
    request->copies_response = true;
    return check_receipt(request, *act, error);
}

/* A refusal leaves no receipt, and nor does a request that changed nothing. */
static int update_receipt(struct request *request, struct act *act, int status, bool has_written,
                          struct message *error)
{
    struct db *db = request->server->db;
    if (status < 0)
        return act->awaits_answer ? receipts_remove(db, &act->receipt, error) : 0;
    if (!has_written && !(act->awaits_answer && request->response))
        return 0;
    g_autoptr(GBytes) sealed = sealed_answer_make(request);
    act->awaits_answer = !request->response;
    return receipts_put(db, &act->receipt, sealed, error);
}

/* Reads again what memory holds of the database, after changes to both were rolled back. */
static void reload_server(struct server *server)
{
    struct message error;
    dispatch_close(server);
    if (dispatch_open(server, &error) < 0 ||
        problems_read_newest(server->db, &server->problems, &error) < 0)
        SERVER_LOG("%s", error.en);
}

int idempotency_run(struct request *request, struct act *act, request_handler *handle,
                    struct message *error)
{
    struct server *server = request->server;
    if (!act)
        return handle(request, error);
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    if (!transaction)
        return -1;
    int64_t earlier_changes = db_count_changes(server->db);
    int status = handle(request, error);
    bool has_written = db_count_changes(server->db) > earlier_changes;
    bool is_sound = status >= 0 || request->refusal_status;
    if (is_sound && update_receipt(request, act, status, has_written, error) >= 0 &&
        db_commit(transaction, error) == 0)
        return status;

    /* The handler may have gone on as if its changes were made. */
    g_clear_pointer(&transaction, db_roll_back);
    if (has_written)
        reload_server(server);
    request->refusal_status = 0;
    return -1;
}

void idempotency_end(struct request *request, struct act **ended)
{
    g_autofree struct act *act = g_steal_pointer(ended);
    if (!act)
        return;
    g_hash_table_remove(request->server->acts_under_way, act->receipt.id);
    topics_wake(request->server->topics, act->receipt.id);
    g_free(act->receipt.id);
    g_free(act->receipt.request_hash);
}
