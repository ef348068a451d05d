#include "server/webhooks/courier.h"

#include <curl/curl.h>
#include <string.h>

#include "server/store/webhooks.h"
#include "server/webhooks/webhook_address.h"

enum {
    IDLE_INTERVAL_MS = 250,
    BUSY_INTERVAL_MS = 10,
    REQUEST_LIMIT_S = 15,
};

/* About two days in all. */
static const int64_t RETRY_DELAYS_S[] = {1, 5, 30, 300, 1800, 7200, 18000, 43200, 86400};

struct courier {
    struct server *server;
    uv_timer_t timer;
    CURLM *transfers;
    GHashTable *parcels; /* The set of open requests, by their webhooks. */
};

struct parcel {
    gint64 webhook_id; /* It comes first, so that a parcel is its own key. */
    int64_t delivery_id;
    int64_t earlier_attempts;
    CURLM *transfers;
    CURL *request;
    struct curl_slist *headers;
    bool address_was_refused;
};

static void parcel_free(void *pointer)
{
    struct parcel *parcel = pointer;
    curl_multi_remove_handle(parcel->transfers, parcel->request);
    curl_easy_cleanup(parcel->request);
    curl_slist_free_all(parcel->headers);
    g_free(parcel);
}

static char *sign(const char *secret, const char *content)
{
    gsize key_bytes;
    g_autofree guchar *key = g_base64_decode(secret + strlen(WEBHOOK_SECRET_PREFIX), &key_bytes);
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, key, key_bytes);
    g_hmac_update(hmac, (const guchar *)content, -1);
    guint8 digest[32];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    return g_base64_encode(digest, sizeof digest);
}

static struct curl_slist *make_headers(const struct due_delivery *delivery)
{
    const char *id = delivery->message_id;
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, g_get_real_time() / G_USEC_PER_SEC);
    g_autofree char *content = g_strjoin(".", id, now, delivery->body, NULL);
    g_autofree char *signature = sign(delivery->secret, content);
    const char *const lines[][2] = {
        {"Content-Type: ", "application/json"},
        {"User-Agent: ", "npupool"},
        {"webhook-id: ", id},
        {"webhook-timestamp: ", now},
        {"webhook-signature: v1,", signature},
    };
    struct curl_slist *headers = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *line = g_strconcat(lines[i][0], lines[i][1], NULL);
        headers = curl_slist_append(headers, line);
    }
    return headers;
}

/* A name is judged by what it resolves to now, which need not be what it was when it was added. */
static curl_socket_t open_socket(void *parcel, curlsocktype purpose G_GNUC_UNUSED,
                                 struct curl_sockaddr *peer)
{
    g_autoptr(GSocketAddress) address =
        g_socket_address_new_from_native(&peer->addr, peer->addrlen);
    if (G_IS_INET_SOCKET_ADDRESS(address) &&
        webhook_address_is_allowed(
            g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address))))
        return socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
    ((struct parcel *)parcel)->address_was_refused = true;
    return CURL_SOCKET_BAD;
}

static size_t discard(const char *bytes G_GNUC_UNUSED, size_t size, size_t count,
                      void *context G_GNUC_UNUSED)
{
    return size * count;
}

static void send_off(struct courier *courier, const struct due_delivery *delivery)
{
    struct parcel *parcel = g_new(struct parcel, 1);
    *parcel = (struct parcel){
        .webhook_id = delivery->webhook_id,
        .delivery_id = delivery->id,
        .earlier_attempts = delivery->attempts,
        .transfers = courier->transfers,
        .request = curl_easy_init(),
        .headers = make_headers(delivery),
    };
    CURL *request = parcel->request;
    curl_easy_setopt(request, CURLOPT_URL, delivery->url);
    curl_easy_setopt(request, CURLOPT_COPYPOSTFIELDS, delivery->body);
    curl_easy_setopt(request, CURLOPT_HTTPHEADER, parcel->headers);
    /* libcurl follows no redirect unless it is told to. A proxy would hide the address from us. */
    curl_easy_setopt(request, CURLOPT_PROXY, "");
    curl_easy_setopt(request, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(request, CURLOPT_OPENSOCKETDATA, parcel);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(request, CURLOPT_TIMEOUT, (long)REQUEST_LIMIT_S);
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(request, CURLOPT_PRIVATE, parcel);
    curl_multi_add_handle(courier->transfers, request);
    g_hash_table_add(courier->parcels, parcel);
}

static void settle(struct courier *courier, CURL *request, CURLcode code)
{
    struct parcel *parcel;
    long status = 0;
    curl_easy_getinfo(request, CURLINFO_PRIVATE, &parcel);
    curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &status);
    g_autofree char *outcome =
        status ? g_strdup_printf("HTTP %ld", status)
               : g_strdup(parcel->address_was_refused ? "The address is not allowed"
                                                      : curl_easy_strerror(code));
    bool may_retry = parcel->earlier_attempts < (int64_t)G_N_ELEMENTS(RETRY_DELAYS_S);
    struct message error;
    if (webhooks_record_attempt(
            courier->server->db, parcel->delivery_id, status / 100 == 2, outcome,
            may_retry ? RETRY_DELAYS_S[parcel->earlier_attempts] * 1000 : 0, &error) < 0)
        SERVER_LOG("%s", error.en);
    g_hash_table_remove(courier->parcels, parcel);
}

static void on_tick(uv_timer_t *timer)
{
    struct courier *courier = timer->data;
    int count;
    curl_multi_perform(courier->transfers, &count);
    for (const CURLMsg *news = curl_multi_info_read(courier->transfers, &count); news;
         news = curl_multi_info_read(courier->transfers, &count))
        settle(courier, news->easy_handle, news->data.result);

    struct message error;
    cleanup_list(due_delivery) due = {0};
    if (webhooks_list_due(courier->server->db, &due, &error) < 0)
        SERVER_LOG("%s", error.en);
    FOR_EACH (delivery, due)
        if (!g_hash_table_contains(courier->parcels, &delivery->webhook_id))
            send_off(courier, delivery);
    uv_timer_start(timer, on_tick,
                   g_hash_table_size(courier->parcels) ? BUSY_INTERVAL_MS : IDLE_INTERVAL_MS, 0);
}

struct courier *courier_start(struct server *server)
{
    struct courier *courier = g_new(struct courier, 1);
    courier->server = server;
    curl_global_init(CURL_GLOBAL_DEFAULT);
    courier->transfers = curl_multi_init();
    courier->parcels = g_hash_table_new_full(g_int64_hash, g_int64_equal, parcel_free, NULL);
    uv_timer_init(server->loop, &courier->timer);
    courier->timer.data = courier;
    uv_timer_start(&courier->timer, on_tick, 0, 0);
    return courier;
}

static void on_closed(uv_handle_t *timer)
{
    g_free(timer->data);
}

void courier_stop(struct courier *courier)
{
    g_hash_table_unref(courier->parcels);
    curl_multi_cleanup(courier->transfers);
    uv_close((uv_handle_t *)&courier->timer, on_closed);
}
