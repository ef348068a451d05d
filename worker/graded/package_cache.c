#include "worker/graded/package_cache.h"

enum {
    PACKAGE_LIMIT = 64,
    /* A build runs the learner's host code, which could fill the folder or the log. */
    FILES_LIMIT_BYTES = 16 << 20,
    OUTPUT_LIMIT_BYTES = 256 << 10,
};

struct package_cache {
    GMutex lock;
    GQueue packages; /* The one used last is the head. */
};

struct package *package_new(struct sandbox_host *host, const char *key, struct message *error)
{
    struct package *package = g_atomic_rc_box_new(struct package);
    *package = (struct package){
        .key = g_strdup(key),
        .scratch = scratch_create(host, error),
        .output = g_string_new(NULL),
    };
    if (!package->scratch || scratch_make_folder(package->scratch, PACKAGE_VENDORS, error) < 0)
        g_clear_pointer(&package, package_release);
    return package;
}

static void package_clear(void *pointer)
{
    struct package *package = pointer;
    g_free(package->key);
    scratch_destroy(package->scratch);
    g_string_free(package->output, true);
}

void package_release(struct package *package)
{
    g_atomic_rc_box_release_full(package, package_clear);
}

struct package_cache *package_cache_new(void)
{
    struct package_cache *cache = g_new0(struct package_cache, 1);
    g_mutex_init(&cache->lock);
    return cache;
}

void package_cache_free(struct package_cache *cache)
{
    g_queue_clear_full(&cache->packages, (GDestroyNotify)package_release);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static int compare_key(const void *package, const void *key)
{
    return g_strcmp0(((const struct package *)package)->key, key);
}

struct package *package_cache_find(struct package_cache *cache, const char *key)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&cache->lock);
    GList *link = g_queue_find_custom(&cache->packages, key, compare_key);
    if (!link)
        return NULL;
    g_queue_unlink(&cache->packages, link);
    g_queue_push_head_link(&cache->packages, link);
    return g_atomic_rc_box_acquire(link->data);
}

void package_cache_add(struct package_cache *cache, struct package *package)
{
    if (package->output->len > OUTPUT_LIMIT_BYTES ||
        scratch_bytes(package->scratch) > FILES_LIMIT_BYTES)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&cache->lock);
    g_queue_push_head(&cache->packages, g_atomic_rc_box_acquire(package));
    if (cache->packages.length > PACKAGE_LIMIT)
        package_release(g_queue_pop_tail(&cache->packages));
}
