#include "server/base/server.h"

#include "server/store/data_folder.h"

int server_open_view(const struct server *server, server_view *view, struct message *error)
{
    g_autofree char *path = g_build_filename(server->config->data, DATA_FOLDER_DATABASE, NULL);
    *view = (struct server){
        .config = server->config, .db = db_open_to_read(path, error), .spools = server->spools};
    return view->db ? db_hold_moment(view->db, error) : -1;
}

void server_close_view(server_view *view)
{
    g_clear_pointer(&view->db, db_close);
}
