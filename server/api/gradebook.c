#include "server/exams/gradebook.h"

#include "server/api/api.h"
#include "server/exams/entry.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/pages/html.h"

static cJSON *compile(struct request *request, struct message *error)
{
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    return exam ? gradebook_compile(request->server->db, exam, error) : NULL;
}

static int send_gradebook(struct request *request, struct message *error)
{
    g_autoptr(cJSON) gradebook = compile(request, error);
    return gradebook ? respond_json(request, MHD_HTTP_OK, gradebook) : -1;
}

int api_get_gradebook(struct request *request, struct message *error)
{
    return offload(request, send_gradebook, error);
}

static int send_sheet(struct request *request, struct message *error)
{
    const struct number_range offsets = {-12 * 60, 14 * 60, true};
    double offset_minutes = 0;
    if (request_number(request, "utc_offset_minutes", offsets, &offset_minutes, error) < 0)
        return -1;
    g_autoptr(cJSON) gradebook = compile(request, error);
    if (!gradebook)
        return -1;
    g_autoptr(GTimeZone) zone = g_time_zone_new_offset((int)offset_minutes * 60);
    g_autofree char *sheet =
        gradebook_export(gradebook, g_str_equal(html_language(request), "zh"), zone);
    g_autofree char *download = g_strdup_printf("attachment; filename=\"%s.csv\"", request->id);
    respond_add_header(request, MHD_HTTP_HEADER_CONTENT_DISPOSITION, download);
    return respond_text(request, MHD_HTTP_OK, "text/csv; charset=utf-8", sheet);
}

int api_export_gradebook(struct request *request, struct message *error)
{
    return offload(request, send_sheet, error);
}
