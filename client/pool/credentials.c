#include "client/pool/credentials.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/command_line/command.h"

#define DECLARATIONS "client/pool/credentials.def"
#include "common/record/declare.h"

static char *login_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "npupool", "login.json", NULL);
}

static char *read_variable(const char *name)
{
    g_autofree char *value = g_strstrip(g_strdup(g_getenv(name) ?: ""));
    return *value ? g_steal_pointer(&value) : NULL;
}

static bool is_same_server(const char *first, const char *second)
{
    g_autofree char *first_root = g_build_path("/", first, "/", NULL);
    g_autofree char *second_root = g_build_path("/", second, "/", NULL);
    return g_str_equal(first_root, second_root);
}

/* A token and an authority go only with the pool that they were kept for. */
static void fill(struct credentials *credentials, const char *server, const char *token,
                 const char *ca_file)
{
    if (!credentials->server)
        credentials->server = g_strdup(server);
    if (server && !is_same_server(server, credentials->server))
        return;
    if (!credentials->token)
        credentials->token = g_strdup(token);
    if (!credentials->ca_file && ca_file)
        credentials->ca_file = g_canonicalize_filename(ca_file, NULL);
}

void credentials_fill_from_environment(struct credentials *credentials)
{
    g_autofree char *server = read_variable("NPUCTL_SERVER");
    g_autofree char *token = read_variable("NPUCTL_TOKEN");
    g_autofree char *ca_file = read_variable("NPUCTL_CA_FILE");
    fill(credentials, server, token, ca_file);
}

int credentials_fill_from_login(struct credentials *credentials, struct message *error)
{
    g_autofree char *path = login_path();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return 0;
    g_autoptr(cJSON) json = json_read_file(path, error);
    if (!json)
        return -1;
    cleanup_record(saved_login) login = saved_login_from_json(json);
    fill(credentials, login->server, login->token, login->ca_file);
    credentials->is_sign_in = login->is_sign_in;
    return 0;
}

int credentials_load(struct credentials *credentials, struct message *error)
{
    credentials_fill_from_environment(credentials);
    if ((!credentials->server || !credentials->token) &&
        credentials_fill_from_login(credentials, error) < 0)
        return -1;
    if (!credentials->server)
        return FAIL(error,
                    "You are not signed in to a pool. Run `npuctl login URL`. With --local, "
                    "`problems`, `init` and the commands that start a job need no pool.",
                    "尚未登录资源池。请运行 `npuctl login URL`。"
                    "`problems`、`init` 和各个创建作业的命令加上 --local 则无需资源池。");
    if (!credentials->token)
        return FAIL(error, "You are not signed in to %1$s. Run `npuctl login %1$s`.",
                    "尚未登录 %1$s。请运行 `npuctl login %1$s`。", credentials->server);
    return 0;
}

int credentials_save(const struct credentials *credentials, struct message *error)
{
    const struct saved_login login = {credentials->server, credentials->token, credentials->ca_file,
                                      credentials->is_sign_in};
    g_autofree char *text = record_print(saved_login_type(), &login);
    g_autofree char *path = login_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) cause = NULL;
    g_mkdir_with_parents(folder, 0700);
    /* Newer GLib keeps the mode of the file that it replaces. */
    chmod(path, 0600);
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &cause))
        return FAIL_USAGE(error, "The login cannot be saved: %s", "无法保存登录信息：%s",
                          cause->message);
    return 0;
}

int credentials_forget(struct message *error)
{
    g_autofree char *path = login_path();
    if (unlink(path) < 0 && errno != ENOENT)
        return FAIL(error, "%s cannot be removed: %s", "无法删除 %s：%s", path, g_strerror(errno));
    return 0;
}

void credentials_clear(struct credentials *credentials)
{
    g_clear_pointer(&credentials->server, g_free);
    g_clear_pointer(&credentials->token, g_free);
    g_clear_pointer(&credentials->ca_file, g_free);
}
