#include "server/routes/schemas.h"

#include "common/record/check.h"

cJSON *schemas_literal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON *json = cJSON_Parse(text);
    if (!json)
        g_error("this is not JSON: %s", text);
    return json;
}

cJSON *schemas_refer(const char *section, const char *name)
{
    return schemas_literal("{\"$ref\": \"#/components/%s/%s\"}", section, name);
}

static char *make_title(const char *title, const char *name)
{
    if (title)
        return g_strdup(title);
    g_auto(GStrv) words = g_strsplit(name, "_", -1);
    for (char **word = words; *word; word++)
        **word = g_ascii_toupper(**word);
    return g_strjoinv("", words);
}

/* Tells whether the title is new. */
static bool claim(struct schemas *schemas, const char *title, const char *owner)
{
    const char *earlier = g_hash_table_lookup(schemas->owners, title);
    if (earlier && !g_str_equal(earlier, owner))
        g_error("%s and %s are both called %s", earlier, owner, title);
    return !earlier && g_hash_table_insert(schemas->owners, g_strdup(title), (void *)owner);
}

static cJSON *document(cJSON *schema, const char *doc)
{
    if (doc)
        json_set_text(schema, "description", doc);
    return schema;
}

static cJSON *describe_term(const struct term *term)
{
    const char *const members[][2] = {
        {"word_zh", term->chinese}, {"description", term->doc}, {"description_zh", term->doc_zh}};
    cJSON *described = cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        if (members[i][1])
            json_set_text(described, members[i][0], members[i][1]);
    return described;
}

static cJSON *of_choices(struct schemas *schemas, const struct choices *choices)
{
    g_autofree char *title = make_title(choices->title, choices->name);
    if (claim(schemas, title, choices->name)) {
        cJSON *schema = document(schemas_literal("{\"type\": \"string\"}"), choices->doc);
        cJSON *names = cJSON_AddArrayToObject(schema, "enum");
        cJSON *terms = cJSON_AddObjectToObject(schema, "x-terms");
        for (unsigned value = 1; value < choices->count; value++) {
            const struct term *term = &choices->terms[value];
            cJSON_AddItemToArray(names, json_text(term->name));
            json_set(terms, term->name, describe_term(term));
        }
        json_set(schemas->named, title, schema);
    }
    return schemas_refer("schemas", title);
}

static cJSON *of_text(const struct field *field)
{
    cJSON *schema = schemas_literal("{\"type\": \"string\"}");
    if (field->is_line || field->most > 0)
        cJSON_AddNumberToObject(schema, "maxLength", field->is_line ? LONGEST_LINE : field->most);
    return schema;
}

static cJSON *of_number(const struct field *field)
{
    cJSON *schema =
        schemas_literal("{\"type\": \"%s\"}", field->kind == FIELD_INTEGER ? "integer" : "number");
    if (field->least != 0 || field->most != 0)
        cJSON_AddNumberToObject(schema, "minimum", field->least);
    if (field->most != 0)
        cJSON_AddNumberToObject(schema, "maximum", field->most);
    return schema;
}

static cJSON *of_value(struct schemas *schemas, const struct field *field)
{
    if (field->schema)
        return schemas_literal("%s", field->schema);
    if (field->type)
        return schemas_of_record(schemas, field->type());
    if (field->choices)
        return of_choices(schemas, field->choices());
    switch (field->kind) {
    case FIELD_TEXT:
        return of_text(field);
    case FIELD_FLAG:
        return schemas_literal("{\"type\": \"boolean\"}");
    case FIELD_INTEGER:
    case FIELD_NUMBER:
        return of_number(field);
    case FIELD_VALUE:
        json_set(schemas->named, "Value",
                 schemas_literal("{\"anyOf\": [{\"type\": \"number\"}, "
                                 "{\"enum\": [\"nan\", \"inf\", \"-inf\"]}]}"));
        return schemas_refer("schemas", "Value");
    case FIELD_TIME:
        return schemas_literal("{\"type\": \"string\", \"format\": \"date-time\"}");
    default:
        return cJSON_CreateObject();
    }
}

static cJSON *write_fallback(const struct field *field)
{
    if (field->kind == FIELD_CHOICE)
        return json_text(field->choices()->terms[(unsigned)field->fallback].name);
    return field->kind == FIELD_FLAG ? cJSON_CreateTrue() : cJSON_CreateNumber(field->fallback);
}

cJSON *schemas_of_field(struct schemas *schemas, const struct field *field)
{
    cJSON *schema = of_value(schemas, field);
    if (field->fallback != 0)
        json_set(schema, "default", write_fallback(field));
    if (field->form != FORM_LIST)
        return schema;
    cJSON *list = schemas_literal("{\"type\": \"array\"}");
    json_set(list, "items", schema);
    return list;
}

static cJSON *allow_null(cJSON *schema)
{
    const char *type = json_string(schema, "type", NULL);
    if (type && !json_member(schema, "enum")) {
        json_set(schema, "type", schemas_literal("[\"%s\", \"null\"]", type));
        return schema;
    }
    cJSON *either = cJSON_CreateObject();
    cJSON *schemas = cJSON_AddArrayToObject(either, "anyOf");
    cJSON_AddItemToArray(schemas, schema);
    cJSON_AddItemToArray(schemas, schemas_literal("{\"type\": \"null\"}"));
    return either;
}

static cJSON *of_member(struct schemas *schemas, const struct field *field)
{
    cJSON *schema = schemas_of_field(schemas, field);
    if (field->presence == PRESENCE_NULLABLE || field->keeps_null ||
        (field->form == FORM_MAYBE && field->presence == PRESENCE_DEFAULTED))
        schema = allow_null(schema);
    document(schema, field->doc);
    if (!field->title)
        return schema;
    claim(schemas, field->title, field->name);
    json_set(schemas->named, field->title, schema);
    return schemas_refer("schemas", field->title);
}

cJSON *schemas_of_record(struct schemas *schemas, const struct record_type *type)
{
    g_autofree char *title = make_title(type->title, type->name);
    if (!claim(schemas, title, type->name))
        return schemas_refer("schemas", title);
    cJSON *schema = document(schemas_literal("{\"type\": \"object\"}"), type->doc);
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON *required = cJSON_AddArrayToObject(schema, "required");
    FOR_EACH_FIELD (field, type) {
        if (field->presence == PRESENCE_INTERNAL)
            continue;
        json_set(properties, field_key(field), of_member(schemas, field));
        if (schemas->is_for_request ? field->presence == PRESENCE_REQUIRED
                                    : field->presence != PRESENCE_OPTIONAL)
            cJSON_AddItemToArray(required, json_text(field_key(field)));
    }
    json_set(schemas->named, title, schema);
    return schemas_refer("schemas", title);
}
