#include "common/http.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CONNECT_TIMEOUT_S = 10,
    POLL_INTERVAL_MS = 1000,
};

struct http_connection {
    char *base_url;
    char *token;
    bool is_loopback;
    int abort_fd;
    CURL *easy;
    CURLM *multi; /* Keeps the socket open, and lets the abort descriptor be polled beside it. */
};

struct transfer {
    struct http_connection *connection;
    const struct http_request *request;
    struct message *error;
    GString *body;
    off_t upload_offset;
    curl_off_t moved_bytes;
    int64_t last_moved_us;
    bool aborted; /* `error` then says why. */
    char curl_error[CURL_ERROR_SIZE];
};

typedef struct curl_slist header_list;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(header_list, curl_slist_free_all)

static char *authority_path;

int http_trust_authority(const char *path, struct message *error)
{
    if (access(path, R_OK) < 0)
        return FAIL(error, "The CA file %s cannot be read: %s", "无法读取 CA 文件 %s：%s", path,
                    g_strerror(errno));
    g_free(authority_path);
    authority_path = g_canonicalize_filename(path, NULL);
    return 0;
}

static bool host_is_loopback(const char *host)
{
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return g_str_equal(host, "localhost") || g_str_equal(host, "::1");
}

static bool is_server_address(GUri *uri)
{
    const char *scheme = g_uri_get_scheme(uri);
    const char *host = g_uri_get_host(uri);
    return (g_str_equal(scheme, "http") || g_str_equal(scheme, "https")) && host && *host &&
           !g_uri_get_userinfo(uri) && !g_uri_get_query(uri) && !g_uri_get_fragment(uri);
}

struct http_connection *http_connection_new(const char *base_url, const char *token,
                                            struct message *error)
{
    g_autoptr(GUri) uri = g_uri_parse(base_url, G_URI_FLAGS_NONE, NULL);
    if (!uri || !is_server_address(uri)) {
        MESSAGE_SET(error, "\"%s\" is not a server address such as http://127.0.0.1:8080.",
                    "“%s”不是服务器地址。地址形如 http://127.0.0.1:8080。", base_url);
        return NULL;
    }
    if (token && !g_regex_match_simple("\\A[!-~]+\\z", token, G_REGEX_RAW, 0)) {
        MESSAGE_SET(error, "The token is empty or holds a character that no token has.",
                    "令牌为空，或含有令牌中不会出现的字符。");
        return NULL;
    }
    struct http_connection *connection = g_new(struct http_connection, 1);
    *connection = (struct http_connection){
        .base_url = g_strdup(base_url),
        .token = g_strdup(token),
        .is_loopback = host_is_loopback(g_uri_get_host(uri)),
        .abort_fd = -1,
    };
    for (char *last = strchr(connection->base_url, '\0') - 1; *last == '/'; last--)
        *last = '\0';

    /* The first handle initialises libcurl, which older versions cannot do in two threads. */
    static GMutex initialisation;
    g_mutex_lock(&initialisation);
    connection->easy = curl_easy_init();
    connection->multi = curl_multi_init();
    g_mutex_unlock(&initialisation);
    if (!connection->easy || !connection->multi) {
        http_connection_free(connection);
        message_set_english(error, "libcurl failed to start");
        return NULL;
    }
    return connection;
}

void http_connection_free(struct http_connection *connection)
{
    curl_easy_cleanup(connection->easy);
    curl_multi_cleanup(connection->multi);
    g_free(connection->base_url);
    g_free(connection->token);
    g_free(connection);
}

void http_connection_set_abort_fd(struct http_connection *connection, int fd)
{
    connection->abort_fd = fd;
}

static int answer_status(const struct http_connection *connection)
{
    long status = 0;
    curl_easy_getinfo(connection->easy, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static bool is_success(int status)
{
    return status / 100 == 2;
}

static int write_all(int fd, const char *bytes, size_t length, struct message *error)
{
    while (length > 0) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, bytes, length));
        if (written < 0)
            return FAIL_ERRNO(error, "cannot save the download");
        bytes += written;
        length -= written;
    }
    return 0;
}

static int deliver(struct transfer *transfer, const char *bytes, size_t length)
{
    const struct http_request *request = transfer->request;
    if (is_success(answer_status(transfer->connection))) {
        if (request->on_data)
            return request->on_data(bytes, length, request->context, transfer->error);
        if (request->download_fd)
            return write_all(*request->download_fd, bytes, length, transfer->error);
    }
    if (transfer->body->len + length > HTTP_JSON_LIMIT_BYTES)
        return FAIL(transfer->error, "The server's answer is too large.", "服务器的应答过大。");
    g_string_append_len(transfer->body, bytes, (gssize)length);
    return 0;
}

static size_t on_receive(char *bytes, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    transfer->aborted = deliver(transfer, bytes, size * count) < 0;
    return transfer->aborted ? 0 : size * count;
}

static size_t on_read(char *buffer, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    ssize_t length =
        pread(*transfer->request->upload_fd, buffer, size * count, transfer->upload_offset);
    if (length < 0) {
        message_set_errno(transfer->error, "cannot read the file to upload");
        transfer->aborted = true;
        return CURL_READFUNC_ABORT;
    }
    transfer->upload_offset += length;
    return length;
}

/* libcurl rewinds the body when a kept connection turns out to be closed. */
static int on_seek(void *context, curl_off_t offset, int origin G_GNUC_UNUSED)
{
    struct transfer *transfer = context;
    transfer->upload_offset = offset;
    return CURL_SEEKFUNC_OK;
}

static int on_progress(void *context, curl_off_t download_total G_GNUC_UNUSED, curl_off_t received,
                       curl_off_t upload_total, curl_off_t sent)
{
    struct transfer *transfer = context;
    if (received + sent == transfer->moved_bytes)
        return 0;
    transfer->moved_bytes = received + sent;
    transfer->last_moved_us = g_get_monotonic_time();
    if (transfer->request->on_upload && received == 0)
        transfer->request->on_upload(sent, upload_total, transfer->request->context);
    return 0;
}

static void set_options(struct transfer *transfer)
{
    const struct http_connection *connection = transfer->connection;
    CURL *easy = connection->easy;
    g_autofree char *url = g_strconcat(connection->base_url, transfer->request->path, NULL);
    curl_easy_reset(easy);
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, transfer->request->method);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "npupool");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_TIMEOUT_S);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->curl_error);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(easy, CURLOPT_XFERINFODATA, transfer);
    curl_easy_setopt(easy, CURLOPT_NOPROGRESS, 0L);
    if (connection->token) {
        curl_easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(easy, CURLOPT_XOAUTH2_BEARER, connection->token);
    }
    if (authority_path) {
        curl_easy_setopt(easy, CURLOPT_CAINFO, authority_path);
        curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    }
    /* A proxy from the environment would see the token, and could not reach our loopback. */
    if (connection->is_loopback)
        curl_easy_setopt(easy, CURLOPT_PROXY, "");
}

static int set_body(struct transfer *transfer)
{
    const struct http_request *request = transfer->request;
    CURL *easy = transfer->connection->easy;
    if (request->upload_fd) {
        struct stat file;
        if (fstat(*request->upload_fd, &file) < 0)
            return FAIL_ERRNO(transfer->error, "cannot read the file to upload");
        curl_easy_setopt(easy, CURLOPT_POST, 1L);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)file.st_size);
        curl_easy_setopt(easy, CURLOPT_READFUNCTION, on_read);
        curl_easy_setopt(easy, CURLOPT_READDATA, transfer);
        curl_easy_setopt(easy, CURLOPT_SEEKFUNCTION, on_seek);
        curl_easy_setopt(easy, CURLOPT_SEEKDATA, transfer);
    } else if (request->json) {
        g_autofree char *text = json_print(request->json);
        /* Unless it is told the size, libcurl refuses a text of more than 8 MB. */
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)strlen(text));
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, text);
    } else if (g_strcmp0(request->method, "POST") == 0) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, "");
    }
    return 0;
}

static header_list *make_headers(const struct http_request *request)
{
    const char *content_type = request->upload_fd ? "Content-Type: application/octet-stream"
                               : request->json    ? "Content-Type: application/json"
                                                  : "Content-Type:";
    header_list *headers = curl_slist_append(NULL, content_type);
    for (const char *const *header = request->headers; header && *header; header++)
        headers = curl_slist_append(headers, *header);
    return headers;
}

static CURLcode run(struct transfer *transfer)
{
    const struct http_connection *connection = transfer->connection;
    int64_t timeout_s = transfer->request->idle_timeout_s ?: HTTP_DEFAULT_IDLE_TIMEOUT_S;
    struct curl_waitfd abort_wait = {.fd = connection->abort_fd, .events = CURL_WAIT_POLLIN};
    for (;;) {
        if (poll(&(struct pollfd){.fd = connection->abort_fd, .events = POLLIN}, 1, 0) > 0) {
            MESSAGE_SET(transfer->error, "The request was interrupted.", "请求已中断。");
            transfer->aborted = true;
            return CURLE_ABORTED_BY_CALLBACK;
        }
        int count;
        if (curl_multi_perform(connection->multi, &count) != CURLM_OK)
            return CURLE_FAILED_INIT;
        const CURLMsg *done = curl_multi_info_read(connection->multi, &count);
        if (done)
            return done->data.result;
        if (g_get_monotonic_time() - transfer->last_moved_us > timeout_s * G_USEC_PER_SEC)
            return CURLE_OPERATION_TIMEDOUT;
        curl_multi_poll(connection->multi, &abort_wait, connection->abort_fd >= 0, POLL_INTERVAL_MS,
                        NULL);
    }
}

static int read_answer(const struct transfer *transfer, http_response *response)
{
    const struct http_connection *connection = transfer->connection;
    response->status = answer_status(connection);

    struct message syntax_error;
    const GString *body = transfer->body;
    response->json = json_parse(body->str, body->len, "answer", &syntax_error);
    if (is_success(response->status) && (response->json || body->len == 0))
        return 0;
    if (json_string(response->json, "detail", NULL)) {
        message_set_phrase(transfer->error,
                           &(struct phrase){json_string(response->json, "detail", NULL),
                                            json_string(response->json, "detail_zh", NULL)});
        return -1;
    }
    return FAIL(transfer->error, "%s gave an answer (HTTP %d) that is not npupool's.",
                "%s 的应答（HTTP %d）并非来自 npupool。", connection->base_url, response->status);
}

int http_send(struct http_connection *connection, const struct http_request *request,
              http_response *response, struct message *error)
{
    http_response_clear(response);
    g_autoptr(GString) body = g_string_new(NULL);
    struct transfer transfer = {
        .connection = connection,
        .request = request,
        .error = error,
        .body = body,
        .last_moved_us = g_get_monotonic_time(),
    };
    set_options(&transfer);
    if (set_body(&transfer) < 0) {
        response->aborted = true;
        return -1;
    }
    g_autoptr(header_list) headers = make_headers(request);
    curl_easy_setopt(connection->easy, CURLOPT_HTTPHEADER, headers);

    curl_multi_add_handle(connection->multi, connection->easy);
    CURLcode result = run(&transfer);
    curl_multi_remove_handle(connection->multi, connection->easy);
    curl_easy_setopt(connection->easy, CURLOPT_ERRORBUFFER, NULL);
    curl_easy_setopt(connection->easy, CURLOPT_NOPROGRESS, 1L);

    long sent_bytes = 0;
    curl_easy_getinfo(connection->easy, CURLINFO_REQUEST_SIZE, &sent_bytes);
    response->was_sent = sent_bytes > 0;
    response->aborted = transfer.aborted;
    if (transfer.aborted)
        return -1;
    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return FAIL(error,
                    "The certificate of %s is not trusted: %s. If the pool has an authority of "
                    "its own, name that with --ca-file when you sign in or start a worker.",
                    "%s 的证书不受信任：%s。若资源池使用自己的证书颁发机构，"
                    "请在登录或启动工作节点时用 --ca-file 指定。",
                    connection->base_url, transfer.curl_error);
    if (result != CURLE_OK)
        return FAIL(error, "Cannot reach %s: %s", "无法连接 %s：%s", connection->base_url,
                    *transfer.curl_error ? transfer.curl_error : curl_easy_strerror(result));
    return read_answer(&transfer, response);
}

bool http_failure_is_transient(const http_response *response)
{
    bool gateway_lacks_server = response->status >= 502 && response->status <= 504;
    return !response->aborted && (response->status == 0 || gateway_lacks_server);
}

void http_response_clear(http_response *response)
{
    cJSON_Delete(response->json);
    *response = (http_response){0};
}
