#include "server/api/room.h"

#include "common/disk.h"
#include "server/http/respond.h"
#include "server/space/claims.h"
#include "server/store/space.h"

enum {
    MIB = 1 << 20,
    /* Workers may use the rest of `min_free_mib`. This much stays for verdicts. */
    VERDICT_RESERVE_MIB = 8,
};

void room_release(struct request *request)
{
    claims_release(request);
}

static struct claim *claim_of(struct request *request)
{
    request->on_end = room_release;
    int64_t user_id = request->user.role == ROLE_WORKER ? 0 : request->user.id;
    return claims_provide(request,
                          (struct claim){user_id, .bytes = -1, .disk_checked_bytes = -MIB});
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
        (double)claims_count_bytes(user_id) / MIB);
}

void room_set_terms(struct request *request, int64_t user_id, int64_t replaced_bytes)
{
    claim_of(request)->user_id = user_id;
    claim_of(request)->replaced_bytes = replaced_bytes;
}

void room_note_repeat(struct request *request)
{
    room_set_terms(request, request->user.id, SPACE_UNLIMITED);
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

int room_take(struct request *request, int64_t bytes, struct message *error)
{
    struct claim *claim = claim_of(request);
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    int64_t total = MAX(bytes, length ? g_ascii_strtoll(length, NULL, 10) : 0);
    int fits = total > claim->bytes ? claims_grow(request->server, claim, total, error) : 1;
    if (fits <= 0)
        return fits < 0 ? -1 : refuse_for_space(request, claim->user_id, error);
    /* Other uploads fill the disk meanwhile. */
    if (bytes - claim->disk_checked_bytes < MIB)
        return 0;
    claim->disk_checked_bytes = bytes;
    return room_check_disk(request, total - bytes, error);
}
