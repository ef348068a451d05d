#include "server/http/request.h"

#include <string.h>

#include "common/record/check.h"

/* The app's language switch sets it. */
static const char LANGUAGE_COOKIE[] = "npupool_language";

static const char *look_up(const struct request *request, enum MHD_ValueKind kind, const char *name)
{
    const char *value = MHD_lookup_connection_value(request->connection, kind, name);
    return value && *value ? value : NULL;
}

const char *request_header(const struct request *request, const char *name)
{
    return look_up(request, MHD_HEADER_KIND, name);
}

const char *request_form_field(const struct request *request, const char *name)
{
    const char *value =
        request->form_fields ? g_hash_table_lookup(request->form_fields, name) : NULL;
    return value && *value ? value : NULL;
}

const char *request_parameter(const struct request *request, const char *name)
{
    const char *value = look_up(request, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : request_form_field(request, name);
}

const void *request_record(record_describer *type, const char *name, const void *record)
{
    if (!type || !g_str_equal(type()->name, name))
        g_error("the handler reads a %s, which its route does not name", name);
    return record;
}

static int read_record(struct request *request, record_describer *type,
                       const char *(*find)(const struct request *request, const char *name),
                       void **record, struct message *error)
{
    if (!type)
        return 0;
    *record = record_new(type());
    FOR_EACH_FIELD (field, type()) {
        const char *name = field_parameter(field);
        const char *text = field->presence == PRESENCE_INTERNAL ? NULL : find(request, name);
        if (!text && field->presence == PRESENCE_REQUIRED)
            return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "\"%s\" is missing.", "缺少“%s”。",
                          name);
        if (text && field_from_text(field, *record, name, text, error) < 0)
            return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    }
    return 0;
}

int request_read_parameters(struct request *request, struct message *error)
{
    const struct route *route = request->route;
    request_free_parameters(request);
    if (read_record(request, route->query, request_parameter, &request->query, error) < 0)
        return -1;
    return read_record(request, route->headers, request_header, &request->header_values, error);
}

void request_free_parameters(struct request *request)
{
    if (request->query)
        record_free(request->route->query(), g_steal_pointer(&request->query));
    if (request->header_values)
        record_free(request->route->headers(), g_steal_pointer(&request->header_values));
}

const char *request_language(const struct request *request)
{
    const char *wanted = request_parameter(request, "lang");
    if (!wanted)
        wanted = MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, LANGUAGE_COOKIE);
    if (!wanted)
        wanted = request_header(request, MHD_HTTP_HEADER_ACCEPT_LANGUAGE);
    return wanted && g_ascii_strncasecmp(wanted, "zh", 2) == 0 ? "zh" : "en";
}

const char *request_bearer_token(const struct request *request)
{
    static const char SCHEME[] = "Bearer ";
    const char *header = request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || g_ascii_strncasecmp(header, SCHEME, strlen(SCHEME)) != 0)
        return NULL;
    return header + strlen(SCHEME);
}

int request_socket(const struct request *request)
{
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}
