#include "server/access/password.h"

#include <sodium.h>
#include <string.h>

#include "server/access/browser.h"
#include "server/access/throttle.h"
#include "server/http/peer.h"
#include "server/http/respond.h"
#include "server/http/wait.h"

enum {
    SHORTEST_PASSWORD = 8,
    LONGEST_PASSWORD = 256,
    HASH_PASSES = 2,
    HASH_MEMORY_BYTES = 19 << 20,
};

struct password_task {
    struct attempt attempt;
    char *stored_hash;
    char *guess;
    char *chosen;

    bool is_right;
    bool lacked_memory;
    char chosen_hash[crypto_pwhash_argon2id_STRBYTES];
};

static void password_task_free(void *state)
{
    struct password_task *task = state;
    g_free(task->attempt.account);
    g_free(task->attempt.place);
    g_free(task->stored_hash);
    g_free(task->guess);
    g_free(task->chosen);
    g_free(task);
}

static void make_hash(struct password_task *task, const char *password)
{
    task->lacked_memory = crypto_pwhash_argon2id_str(task->chosen_hash, password, strlen(password),
                                                     HASH_PASSES, HASH_MEMORY_BYTES) < 0;
}

static void compute(struct request *request)
{
    struct password_task *task = request->state;
    if (!task->guess)
        task->is_right = true;
    else if (task->stored_hash)
        task->is_right = crypto_pwhash_argon2id_str_verify(task->stored_hash, task->guess,
                                                           strlen(task->guess)) == 0;
    else
        make_hash(task, task->guess);
    if (task->is_right && task->chosen)
        make_hash(task, task->chosen);
}

/* A Chinese input method types full-width letters and digits, which nobody sees in a password. */
static char *normalize(const char *password)
{
    if (!password)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(password, -1);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
}

static int check_chosen(struct request *request, const char *chosen, const char *account,
                        struct message *error)
{
    long length = g_utf8_strlen(chosen, -1);
    if (length < SHORTEST_PASSWORD || length > LONGEST_PASSWORD)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "A password has %d to %d characters.",
                      "密码应为 %d 到 %d 个字符。", SHORTEST_PASSWORD, LONGEST_PASSWORD);
    if (g_ascii_strcasecmp(chosen, account) == 0)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "The password must differ from the user's name.", "密码不能与用户名相同。");
    return 0;
}

static int find_place(struct request *request, const struct password_order *order,
                      struct attempt *attempt, struct message *error)
{
    /* Whoever has shown a token or a link is no stranger, wherever they are. */
    if (request->user.id || (order->user_id && !order->guess)) {
        attempt->place = g_strdup(request->user.id ? "token" : "link");
        attempt->is_familiar = true;
        return 0;
    }
    struct db *db = request->server->db;
    g_autofree char *browser = browser_place(request);
    int known = users_know_place(db, order->user_id, browser, error);
    attempt->place = known ? g_steal_pointer(&browser) : peer_network(request);
    if (known == 0)
        known = users_know_place(db, order->user_id, attempt->place, error);
    attempt->is_familiar = known > 0;
    return MIN(known, 0);
}

static int64_t now_s(void)
{
    return g_get_monotonic_time() / G_USEC_PER_SEC;
}

static int admit(struct request *request, const struct attempt *attempt, struct message *error)
{
    if (wait_costly_work_is_full(request))
        return REFUSE(request, MHD_HTTP_SERVICE_UNAVAILABLE, error,
                      "Too many people are signing in. Try again in a minute.",
                      "正在登录的人太多，请一分钟后重试。");
    int wait_s = (int)throttle_admit(request->server->throttle, attempt, now_s());
    if (wait_s == 0)
        return 0;
    g_autofree char *seconds = g_strdup_printf("%d", wait_s);
    respond_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
    return REFUSE(request, MHD_HTTP_TOO_MANY_REQUESTS, error,
                  "There were too many wrong passwords. Try again in %d s, or ask an instructor "
                  "for a sign-in link.",
                  "密码错误次数过多。请在 %d 秒后重试，或向教师索取登录链接。", wait_s);
}

static int start(struct request *request, const struct password_order *order, struct message *error)
{
    struct password_task *task = g_new(struct password_task, 1);
    *task = (struct password_task){
        .attempt.account = g_strdup(order->account),
        .stored_hash = g_strdup(order->stored_hash),
        .guess = normalize(order->guess),
        .chosen = normalize(order->chosen),
    };
    request->state = task;
    request->free_state = password_task_free;
    if ((task->chosen && check_chosen(request, task->chosen, order->account, error) < 0) ||
        find_place(request, order, &task->attempt, error) < 0 ||
        admit(request, &task->attempt, error) < 0)
        return -1;
    wait_for_costly_work(request, compute);
    return 0;
}

int password_process(struct request *request, const struct password_order *order,
                     const char **chosen_hash, struct message *error)
{
    const struct password_task *task = request->state;
    if (!task)
        return start(request, order, error);
    if (task->lacked_memory)
        return FAIL_INTERNAL(error, "there is no memory to hash a password");
    /* The password may have been changed while the guess was checked. */
    bool is_wrong = !task->is_right || g_strcmp0(task->stored_hash, order->stored_hash) != 0;
    if (is_wrong && request->user.id)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "The current password is wrong.",
                      "当前密码错误。");
    if (is_wrong)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "The name or the password is wrong.",
                      "用户名或密码错误。");
    throttle_forgive(request->server->throttle, &task->attempt, now_s());
    if (chosen_hash)
        *chosen_hash = task->chosen_hash;
    return 1;
}
