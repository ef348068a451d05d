#include "server/routes/description.h"

#include <string.h>

#include "common/embed.h"
#include "common/protocol/query.h"
#include "common/record/check.h"
#include "common/upload/rules.h"
#include "server/http/respond.h"
#include "server/routes/schemas.h"

EMBED_TEXT(DESCRIPTION_FRAME, "server/routes/description.json");

struct description {
    cJSON *paths, *named_parameters;
    struct schemas schemas;
};

static cJSON *provide_object(cJSON *parent, const char *key)
{
    return json_member(parent, key) ?: cJSON_AddObjectToObject(parent, key);
}

static void add_content(cJSON *holder, const char *media_type, cJSON *schema)
{
    json_set(provide_object(provide_object(holder, "content"), media_type), "schema", schema);
}

static cJSON *describe_file(const char *media_type)
{
    if (g_str_equal(media_type, TYPE_JSON))
        return schemas_literal("{\"type\": \"object\"}");
    return schemas_literal("{\"type\": \"string\", \"contentMediaType\": \"%s\"}", media_type);
}

static cJSON *describe_records(struct schemas *schemas, const struct answer *answer)
{
    g_autoptr(cJSON) reference = schemas_of_record(schemas, answer->record());
    g_autofree char *one = json_print(reference);
    if (answer->is_list)
        return schemas_literal(
            "{\"type\": \"object\", \"required\": [\"items\", \"next\"], \"properties\": {"
            "\"items\": {\"type\": \"array\", \"items\": %s}, \"next\": {\"type\": "
            "[\"string\", \"null\"], \"description\": \"The cursor of the following page.\"}}}",
            one);
    if (!answer->other_record)
        return g_steal_pointer(&reference);
    g_autoptr(cJSON) other_reference = schemas_of_record(schemas, answer->other_record());
    g_autofree char *other = json_print(other_reference);
    return schemas_literal("{\"anyOf\": [%s, %s]}", one, other);
}

static cJSON *describe_answers(struct schemas *schemas, const struct route *route)
{
    cJSON *responses = cJSON_CreateObject();
    for (const struct answer *answer = route->answers; answer->status; answer++) {
        cJSON *response = answer->status >= MHD_HTTP_BAD_REQUEST
                              ? schemas_refer("responses", "Refusal")
                              : cJSON_CreateObject();
        json_set_text(response, "description", answer->doc);
        if (answer->record)
            add_content(response, TYPE_JSON, describe_records(schemas, answer));
        else if (answer->media_type)
            add_content(response, answer->media_type, describe_file(answer->media_type));
        g_autofree char *status = g_strdup_printf("%u", answer->status);
        json_set(responses, status, response);
    }
    json_set(responses, "default", schemas_refer("responses", "Refusal"));
    return responses;
}

static void add_access(cJSON *operation, const struct route *route)
{
    cJSON *roles = cJSON_AddArrayToObject(operation, route->roles ? "x-roles" : "security");
    for (enum role role = ROLE_LEARNER; role < ROLE_COUNT; role++)
        if (route->roles & 1U << role)
            cJSON_AddItemToArray(roles, json_text(role_name(role)));
}

static cJSON *provide_operation(struct description *description, const struct route *route)
{
    g_autofree char *method = g_ascii_strdown(route->method, -1);
    return provide_object(provide_object(description->paths, route->path), method);
}

static void describe_operation(struct description *description, const struct route *route)
{
    cJSON *operation = provide_operation(description, route);
    json_set_text(operation, "operationId", route->operation);
    json_set(operation, "tags", cJSON_CreateStringArray(&route->tag, 1));
    json_set_text(operation, "summary", route->summary);
    if (route->details)
        json_set_text(operation, "description", route->details);
    add_access(operation, route);
    json_set(operation, "responses", describe_answers(&description->schemas, route));
}

static cJSON *describe_parameter(struct description *description, const struct field *field,
                                 const char *place)
{
    cJSON *parameter =
        schemas_literal("{\"name\": \"%s\", \"in\": \"%s\"}", field_parameter(field), place);
    if (field->presence == PRESENCE_REQUIRED)
        cJSON_AddTrueToObject(parameter, "required");
    if (field->doc)
        json_set_text(parameter, "description", field->doc);
    json_set(parameter, "schema", schemas_of_field(&description->schemas, field));
    if (!field->title)
        return parameter;
    json_set(description->named_parameters, field->title, parameter);
    return schemas_refer("parameters", field->title);
}

static void add_parameters(struct description *description, cJSON *parameters,
                           record_describer *record, const char *place)
{
    if (!record)
        return;
    FOR_EACH_FIELD (field, record())
        if (field->presence != PRESENCE_INTERNAL)
            cJSON_AddItemToArray(parameters, describe_parameter(description, field, place));
}

static cJSON *describe_body(struct schemas *schemas, const struct route *route)
{
    const char *media_type = route->body_media_type ?: "application/octet-stream";
    cJSON *body = schemas_literal("{\"required\": true}");
    if (route->body_record)
        add_content(body, TYPE_JSON, schemas_of_record(schemas, route->body_record()));
    else
        add_content(body, media_type, describe_file(media_type));
    if (route->body == BODY_UPLOAD)
        add_content(body, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA,
                    schemas_literal("{\"type\": \"object\", \"required\": [\"file\"], "
                                    "\"description\": \"Parameters may be fields too.\", "
                                    "\"properties\": {\"file\": {\"type\": \"string\", "
                                    "\"contentMediaType\": \"%s\"}}}",
                                    media_type));
    return body;
}

static void describe_request(struct description *description, const struct route *route)
{
    cJSON *operation = provide_operation(description, route);
    cJSON *parameters = cJSON_AddArrayToObject(operation, "parameters");
    if (strstr(route->path, "{id}"))
        cJSON_AddItemToArray(parameters, schemas_refer("parameters", "Id"));
    add_parameters(description, parameters, route->query, "query");
    add_parameters(description, parameters, route->headers, "header");
    if (g_str_equal(route->method, "POST") && route->roles & ADMINS)
        cJSON_AddItemToArray(parameters, schemas_refer("parameters", "IdempotencyKey"));
    if (route->body)
        json_set(operation, "requestBody", describe_body(&description->schemas, route));
}

static void describe_routes(struct description *description, const struct route *const *tables,
                            void (*describe)(struct description *, const struct route *))
{
    for (; *tables; tables++)
        for (const struct route *route = *tables; route->path; route++)
            if (route->operation)
                describe(description, route);
}

/* For clients that pack a folder. A row with a witness holds only where NAME/WITNESS exists. */
static cJSON *describe_upload_rules(void)
{
    cJSON *rules = schemas_literal("{\"limit_mib\": %d, \"file_limit\": %d}", UPLOAD_LIMIT_MIB,
                                   UPLOAD_FILE_LIMIT);
    cJSON *rows = cJSON_AddArrayToObject(rules, "left_out");
    for (const struct left_out *row = LEFT_OUT; row->name; row++) {
        if (!(row->walks & WALK_UPLOAD))
            continue;
        cJSON *described = cJSON_CreateObject();
        json_set_text(described, "name", row->name);
        json_set_text(described, "witness", row->witness);
        cJSON_AddItemToArray(rows, described);
    }
    return rules;
}

char *description_print(const struct route *const *tables)
{
    g_autoptr(cJSON) whole = schemas_literal("%s", DESCRIPTION_FRAME);
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cJSON *components = json_member(whole, "components");
    struct description description = {
        .paths = json_member(whole, "paths"),
        .named_parameters = json_member(components, "parameters"),
        .schemas = {.named = json_member(components, "schemas"), .owners = owners},
    };
    cJSON_Delete(schemas_of_record(&description.schemas, refusal_type()));
    /* A record that goes both ways is described as the server writes it. */
    describe_routes(&description, tables, describe_operation);
    description.schemas.is_for_request = true;
    describe_routes(&description, tables, describe_request);
    json_set(whole, "x-upload-rules", describe_upload_rules());
    return json_print(whole);
}
