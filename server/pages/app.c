/* Serves the web app, which web/build.mk bundles into share/npupool/web. */
#include <fcntl.h>
#include <string.h>

#include "common/embed.h"
#include "common/prefix.h"
#include "server/access/browser.h"
#include "server/http/respond.h"
#include "server/pages/html.h"
#include "server/pages/pages.h"
#include "server/store/secret.h"
#include "server/store/tokens.h"

EMBED_TEXT(PLAIN_STYLE, "web/plain.css");
EMBED_TEXT(ICON, "web/icon.svg");

enum {
    NONCE_BYTES = 16,
};

static const char FOLDER[] = "share/npupool/web";

static const struct {
    const char *suffix;
    const char *type;
} ASSET_TYPES[] = {
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
};

int pages_get_icon(struct request *request, struct message *error G_GNUC_UNUSED)
{
    respond_add_header(request, MHD_HTTP_HEADER_CACHE_CONTROL, "max-age=86400");
    return respond_text(request, MHD_HTTP_OK, "image/svg+xml", ICON);
}

int pages_get_style(struct request *request, struct message *error G_GNUC_UNUSED)
{
    return respond_text(request, MHD_HTTP_OK, "text/css; charset=utf-8", PLAIN_STYLE);
}

static const char *type_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ASSET_TYPES); i++)
        if (g_str_has_suffix(name, ASSET_TYPES[i].suffix))
            return ASSET_TYPES[i].type;
    return NULL;
}

/* An asset's name holds the hash of its content, so a browser never has to ask for it twice. */
int pages_get_asset(struct request *request, struct message *error)
{
    const char *encodings = request_header(request, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    bool is_compressed = encodings && strstr(encodings, "gzip");
    g_autofree char *folder = prefix_path(FOLDER);
    g_autofree char *path = g_strconcat(folder, "/", request->id, is_compressed ? ".gz" : "", NULL);
    const char *type = type_of(request->id);
    int fd = type ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error,
                      "This file is not part of the pool's pages. Reload the page.",
                      "此文件不属于资源池的网页。请刷新页面。");
    respond_add_header(request, MHD_HTTP_HEADER_CACHE_CONTROL, "max-age=31536000, immutable");
    respond_add_header(request, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    if (is_compressed)
        respond_add_header(request, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    return respond_file(request, type, fd, 0);
}

/* Returns the name of the one asset that fits the pattern, or NULL. */
static char *find_asset(const char *pattern)
{
    g_autofree char *path = prefix_path(FOLDER);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_pattern_match_simple(pattern, name))
            return g_strdup(name);
    return NULL;
}

/* The nonce is for the editor, which makes its own style sheet. No script has one. */
static void add_content_policy(struct request *request, const char *nonce)
{
    g_autofree char *policy = g_strdup_printf(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; connect-src 'self'; "
        "img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'",
        nonce);
    respond_add_header(request, MHD_HTTP_HEADER_CONTENT_SECURITY_POLICY, policy);
}

int pages_show_app(struct request *request, struct message *error)
{
    g_autofree char *script = find_asset("main-*.js");
    g_autofree char *style = find_asset("main-*.css");
    if (!script || !style)
        return pages_show_form(request, error);
    struct user user = {0};
    const char *session = browser_session(request);
    if (session && tokens_identify(request->server->db, session, TOKEN_SESSION, &user, error) < 0)
        return -1;

    g_autofree char *nonce = secret_random(NONCE_BYTES);
    add_content_policy(request, nonce);
    struct html html = html_begin_head(request);
    html_add(&html,
             "<link rel=\"stylesheet\" href=\"/assets/%s\" nonce=\"%s\">\n"
             "<script type=\"module\" src=\"/assets/%s\"></script>\n"
             "</head>\n<body>\n<div id=\"app\" data-signed-in=\"%s\"></div>\n<noscript>\n"
             "<link rel=\"stylesheet\" href=\"/plain.css\">\n",
             style, nonce, script, user.id ? "true" : "false");
    html_begin_main(&html, "/?");
    pages_add_form(&html);
    html_add(&html, "</main>\n</noscript>\n");
    return html_send(&html, MHD_HTTP_OK);
}
