#include "server/api/room.h"

#include "common/disk.h"
#include "common/protocol/workspace.h"
#include "server/http/respond.h"
#include "server/store/space.h"

enum {
    MIB = 1 << 20,
    /* Workers may use the rest of `min_free_mib`. This much stays for verdicts. */
    VERDICT_RESERVE_MIB = 8,
    /* A job's copy of a workspace is lent room while the job lasts, so that a full one can run. */
    LOAN_LIMIT_BYTES = 2 * WORKSPACE_LIMIT_BYTES,
};

struct claim {
    struct room_terms terms;
    int64_t bytes;
    int64_t disk_checked_bytes; /* How much had come when the disk was last looked at. */
};

/* Of struct claim, by request. Only the event loop uses it. */
static GHashTable *claims;

void room_release(struct request *request)
{
    if (claims)
        g_hash_table_remove(claims, request);
}

static struct claim *claim_of(struct request *request)
{
    if (!claims)
        claims = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct claim *claim = g_hash_table_lookup(claims, request);
    if (!claim) {
        claim = g_new(struct claim, 1);
        *claim = (struct claim){
            .terms.user_id = request->user.role == ROLE_WORKER ? 0 : request->user.id,
            .bytes = -1,
            .disk_checked_bytes = -MIB,
        };
        g_hash_table_insert(claims, request, claim);
        request->on_end = room_release;
    }
    return claim;
}

struct in_flight {
    int64_t bytes;
    int64_t growth_bytes; /* Without what they replace. */
};

static struct in_flight count_in_flight(int64_t user_id)
{
    struct in_flight sum = {0};
    if (!claims)
        return sum;
    GHashTableIter all;
    g_hash_table_iter_init(&all, claims);
    for (struct claim *claim; g_hash_table_iter_next(&all, NULL, (void **)&claim);) {
        if (claim->terms.user_id != user_id)
            continue;
        sum.bytes += MAX(claim->bytes, 0);
        sum.growth_bytes += MAX(claim->bytes - claim->terms.replaced_bytes, 0);
    }
    return sum;
}

int64_t room_limit_bytes(const struct config *config)
{
    return config->user_mib == 0 ? ROOM_UNLIMITED : (int64_t)(config->user_mib * MIB);
}

int room_make(struct server *server, int64_t user_id, int64_t wanted_bytes, int64_t *left_bytes,
              struct message *error)
{
    int64_t limit = room_limit_bytes(server->config) - count_in_flight(user_id).growth_bytes;
    struct space_walk walk = {user_id, .only_workspace_jobs = true, .most_need = NEED_NONE};
    for (int has_released = 1; has_released;) {
        struct space_use use;
        if (space_read_use(server->db, user_id, &use, error) < 0)
            return -1;
        *left_bytes = limit - space_total(use);
        if (*left_bytes >= wanted_bytes)
            return 0;
        has_released = space_release_next(server->db, &walk, error);
        if (has_released < 0)
            return -1;
    }
    int64_t busy_bytes = space_count_busy_copies(server->db, user_id, error);
    *left_bytes += MIN(busy_bytes, LOAN_LIMIT_BYTES);
    return busy_bytes < 0 ? -1 : 0;
}

static int refuse_for_space(struct request *request, int64_t user_id, struct message *error)
{
    struct space_use use;
    if (space_read_use(request->server->db, user_id, &use, error) < 0)
        return -1;
    return REFUSE(
        request, MHD_HTTP_CONTENT_TOO_LARGE, error,
        "This does not fit in your %.10g MiB of space. You keep %.1f MiB of uploads, %.1f MiB of "
        "artifacts and %.1f MiB of workspaces, and %.1f MiB are on their way. Delete the files of "
        "old jobs, or a workspace: your account page lists the largest.",
        "你的 %.10g MiB 存储空间放不下这些内容。已保存上传文件 %.1f MiB、作业产物 %.1f MiB、"
        "工作区 %.1f MiB，另有 %.1f MiB 正在上传。请删除旧作业的文件或某个工作区："
        "账号页面列出了占用最多的内容。",
        request->server->config->user_mib, (double)use.upload_bytes / MIB,
        (double)use.artifact_bytes / MIB, (double)use.workspace_bytes / MIB,
        (double)count_in_flight(user_id).bytes / MIB);
}

void room_set_terms(struct request *request, struct room_terms terms)
{
    claim_of(request)->terms = terms;
}

void room_note_repeat(struct request *request)
{
    room_set_terms(request, (struct room_terms){request->user.id, ROOM_UNLIMITED});
}

int room_check_disk(struct request *request, int64_t bytes, struct message *error)
{
    const struct config *config = request->server->config;
    double reserve_mib = request->user.role == ROLE_WORKER
                             ? MIN(config->min_free_mib, VERDICT_RESERVE_MIB)
                             : config->min_free_mib;
    if (disk_has_room(config->data, reserve_mib * MIB + (double)bytes))
        return 0;
    *error = RESPOND_DISK_IS_FULL;
    return request_refuse(request, MHD_HTTP_INSUFFICIENT_STORAGE);
}

/*
 * Returns 1 if it fits. What takes no more than it replaces does, so that a user who is past the
 * limit can get back under it. Such bytes too are on the disk while they arrive.
 */
static int fits(struct server *server, struct room_terms terms, int64_t bytes,
                struct message *error)
{
    int64_t growth = bytes - terms.replaced_bytes;
    int64_t left_bytes;
    if (count_in_flight(terms.user_id).bytes > room_limit_bytes(server->config))
        return 0;
    if (growth <= 0 && terms.replaced_bytes > 0)
        return 1;
    if (room_make(server, terms.user_id, growth, &left_bytes, error) < 0)
        return -1;
    return left_bytes >= growth;
}

static int grow_claim(struct request *request, struct claim *claim, int64_t bytes,
                      struct message *error)
{
    claim->bytes = -1;
    int status = claim->terms.user_id ? fits(request->server, claim->terms, bytes, error) : 1;
    if (status <= 0)
        return status < 0 ? -1 : refuse_for_space(request, claim->terms.user_id, error);
    claim->bytes = bytes;
    return 0;
}

int room_take(struct request *request, int64_t bytes, struct message *error)
{
    struct claim *claim = claim_of(request);
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    int64_t total = MAX(bytes, length ? g_ascii_strtoll(length, NULL, 10) : 0);
    if (total > claim->bytes && grow_claim(request, claim, total, error) < 0)
        return -1;
    /* Other uploads fill the disk meanwhile. */
    if (bytes - claim->disk_checked_bytes < MIB)
        return 0;
    claim->disk_checked_bytes = bytes;
    return room_check_disk(request, total - bytes, error);
}
