/*
 * Sends a workspace as a tar.gz. Another thread packs a piece whenever the client has taken the
 * last one, so a download needs little memory, and no room on a disk that may be full.
 */
#include <string.h>

#include "server/api/workspaces.h"
#include "server/http/respond.h"
#include "server/http/wait.h"

enum {
    BLOCK_BYTES = 32 << 10,
};

struct download {
    struct snapshot *snapshot;
    const GByteArray *piece; /* NULL before the first, and after a failure. */
    size_t sent_bytes;       /* Of the piece. */
    bool has_failed;
};

static void download_free(void *state)
{
    g_autofree struct download *download = state;
    snapshot_free(download->snapshot);
}

static void pack_piece(struct request *request)
{
    struct download *download = request->state;
    struct message error;
    download->piece =
        snapshot_pack_piece(download->snapshot, request->server->config->data, &error);
    download->sent_bytes = 0;
    download->has_failed = !download->piece;
    if (download->has_failed)
        SERVER_LOG("%s", error.en);
}

static ssize_t read_archive(void *context, uint64_t position G_GNUC_UNUSED, char *buffer,
                            size_t capacity)
{
    struct request *request = context;
    struct download *download = request->state;
    const GByteArray *piece = download->piece;
    if (download->has_failed)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (piece && piece->len == 0)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (!piece || download->sent_bytes == piece->len) {
        wait_for_long_work(request, pack_piece);
        wait_start_work(request);
        return 0;
    }
    size_t length = MIN(capacity, piece->len - download->sent_bytes);
    memcpy(buffer, piece->data + download->sent_bytes, length);
    download->sent_bytes += length;
    return (ssize_t)length;
}

int api_get_workspace_archive(struct request *request, struct message *error)
{
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    struct snapshot *snapshot =
        workspace ? api_take_snapshot(request, SNAPSHOT_PROJECT, error) : NULL;
    if (!snapshot)
        return -1;
    struct download *download = g_new(struct download, 1);
    *download = (struct download){.snapshot = snapshot};
    request->state = download;
    request->free_state = download_free;
    g_autofree char *name = g_strconcat(workspace->name, ".tar.gz", NULL);
    respond_name_download(request, name);
    return respond_with(request, MHD_HTTP_OK, "application/gzip",
                        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES,
                                                          read_archive, request, NULL));
}
