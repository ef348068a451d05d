#include "server/http/spool.h"

#include <fcntl.h>
#include <sodium.h>

#include "common/cleanup.h"

enum {
    USER_SHARE_MIB = 256,
};

struct spools {
    GMutex lock;
    GHashTable *by_key;
};

struct spool {
    char *key;
    int fd;
    int64_t size;
    int64_t maker_id;
    unsigned reader_count;
};

static void spool_free(void *data)
{
    g_autofree struct spool *spool = data;
    g_free(spool->key);
    close(spool->fd);
}

struct spools *spools_new(void)
{
    struct spools *spools = g_new(struct spools, 1);
    g_mutex_init(&spools->lock);
    spools->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, spool_free);
    return spools;
}

void spools_free(struct spools *spools)
{
    g_hash_table_unref(spools->by_key);
    g_mutex_clear(&spools->lock);
    g_free(spools);
}

int spool_open_empty(const struct request *request, struct message *error)
{
    g_autofree char *path =
        g_build_filename(request->server->config->data, "incoming", "XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        return FAIL_ERRNO(error, "cannot create %s", path);
    unlink(path);
    return fd;
}

int spool_write(int fd, const void *bytes, size_t length, struct message *error)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, (const char *)bytes + done, length - done);
        if (written < 0)
            return FAIL_ERRNO(error, "cannot write a temporary file");
        done += written;
    }
    return 0;
}

/* Gives the request the spool of that key, if there is one or `made` can become it. */
static void join(struct request *request, const char *key, int *made)
{
    struct spools *spools = request->server->spools;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&spools->lock);
    struct spool *spool = g_hash_table_lookup(spools->by_key, key);
    if (!spool && made) {
        int64_t size = lseek(*made, 0, SEEK_END);
        spool = g_new(struct spool, 1);
        *spool = (struct spool){g_strdup(key), fd_steal(made), size, request->user.id, 0};
        g_hash_table_insert(spools->by_key, spool->key, spool);
    }
    if (spool)
        spool->reader_count++;
    request->spool = spool;
}

static int64_t sum_bytes_of(struct spools *spools, int64_t user_id)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&spools->lock);
    int64_t sum = 0;
    GHashTableIter all;
    g_hash_table_iter_init(&all, spools->by_key);
    for (struct spool *spool; g_hash_table_iter_next(&all, NULL, (void **)&spool);)
        sum += spool->maker_id == user_id ? spool->size : 0;
    return sum;
}

/* A refusal is always sent, and so is the answer to an act, since that has been done. */
static int check_share(struct request *request, struct message *error)
{
    if (request->refusal_status || !g_str_equal(request->route->method, "GET") ||
        sum_bytes_of(request->server->spools, request->user.id) < (int64_t)USER_SHARE_MIB << 20)
        return 0;
    return REFUSE(request, MHD_HTTP_TOO_MANY_REQUESTS, error,
                  "You have %d MiB of downloads under way. Wait for some to end.",
                  "你已有 %d MiB 的下载尚未完成。请等待其中一些结束。", USER_SHARE_MIB);
}

int spool_provide(struct request *request, const void *bytes, size_t length, struct message *error)
{
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, bytes, length, NULL, 0);
    g_autofree char *key = g_base64_encode(hash, sizeof hash);
    spool_release(request);
    join(request, key, NULL);
    if (!request->spool) {
        cleanup_fd int made =
            check_share(request, error) < 0 ? -1 : spool_open_empty(request, error);
        if (made < 0 || spool_write(made, bytes, length, error) < 0)
            return -1;
        join(request, key, &made);
    }
    return request->spool->fd;
}

void spool_release(struct request *request)
{
    struct spool *spool = g_steal_pointer(&request->spool);
    if (!spool)
        return;
    struct spools *spools = request->server->spools;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&spools->lock);
    if (--spool->reader_count == 0)
        g_hash_table_remove(spools->by_key, spool->key);
}
