#include "server/exams/gradebook.h"

#include "server/api/api.h"
#include "server/api/exams.h"
#include "server/http/offload.h"
#include "server/http/respond.h"

static struct gradebook *compile(struct request *request, struct message *error)
{
    cleanup_record(exam) exam = api_find_exam(request, request->id, error);
    return exam ? gradebook_compile(request->server->db, exam, error) : NULL;
}

static int send_gradebook(struct request *request, struct message *error)
{
    cleanup_record(gradebook) gradebook = compile(request, error);
    return gradebook ? respond_record(request, MHD_HTTP_OK, gradebook, gradebook) : -1;
}

int api_get_gradebook(struct request *request, struct message *error)
{
    return offload(request, send_gradebook, error);
}

static int send_sheet(struct request *request, struct message *error)
{
    int64_t offset_minutes = request_query(request, gradebook_query)->utc_offset_minutes;
    cleanup_record(gradebook) gradebook = compile(request, error);
    if (!gradebook)
        return -1;
    g_autoptr(GTimeZone) zone = g_time_zone_new_offset((int)offset_minutes * 60);
    g_autofree char *sheet =
        gradebook_export(gradebook, g_str_equal(request_language(request), "zh"), zone);
    g_autofree char *download = g_strdup_printf("attachment; filename=\"%s.csv\"", request->id);
    respond_add_header(request, MHD_HTTP_HEADER_CONTENT_DISPOSITION, download);
    return respond_text(request, MHD_HTTP_OK, "text/csv; charset=utf-8", sheet);
}

int api_export_gradebook(struct request *request, struct message *error)
{
    return offload(request, send_sheet, error);
}
