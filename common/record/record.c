#include "common/record/record.h"

#include <string.h>

static void add_fields(GArray *fields, const struct record_type *type, size_t offset)
{
    for (const struct field *own = type->fields; own->name; own++) {
        struct field field = *own;
        field.offset += offset;
        if (field.kind == FIELD_BASE)
            add_fields(fields, field.type(), field.offset);
        else
            g_array_append_val(fields, field);
    }
}

static bool has_base(const struct record_type *type)
{
    const struct field *field = type->fields;
    while (field->name && field->kind != FIELD_BASE)
        field++;
    return field->name;
}

const struct field *record_fields(const struct record_type *type)
{
    static GMutex mutex;
    static GHashTable *flattened;
    if (!has_base(type))
        return type->fields;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    flattened = flattened ?: g_hash_table_new(NULL, NULL);
    GArray *fields = g_hash_table_lookup(flattened, type);
    if (!fields) {
        fields = g_array_new(true, false, sizeof(struct field));
        add_fields(fields, type, 0);
        g_hash_table_insert(flattened, (void *)type, fields);
    }
    return &g_array_index(fields, struct field, 0);
}

const struct field *record_field_at(const struct record_type *type, size_t offset)
{
    const struct field *field = record_fields(type);
    while (field->name && field->offset != offset)
        field++;
    return field;
}

static bool is_pointer(const struct field *field)
{
    return field->kind == FIELD_TEXT || field->kind == FIELD_RECORD || field->kind == FIELD_JSON;
}

size_t field_value_size(const struct field *field)
{
    if (is_pointer(field))
        return sizeof(void *);
    if (field->kind == FIELD_CHOICE)
        return sizeof(unsigned);
    return field->kind == FIELD_FLAG ? sizeof(bool) : sizeof(double);
}

unsigned field_find_choice(const struct field *field, const char *text)
{
    g_autofree char *line = text && field->is_line ? g_strstrip(g_strdup(text)) : NULL;
    return choice_find(field->choices(), line ?: text);
}

double field_load_number(const struct field *field, const void *value)
{
    switch (field->kind) {
    case FIELD_FLAG:
        return *(const bool *)value;
    case FIELD_CHOICE:
        return *(const unsigned *)value;
    case FIELD_INTEGER:
    case FIELD_TIME:
        return (double)*(const int64_t *)value;
    default:
        return *(const double *)value;
    }
}

void field_store_number(const struct field *field, void *value, double number)
{
    switch (field->kind) {
    case FIELD_FLAG:
        *(bool *)value = number != 0;
        break;
    case FIELD_CHOICE:
        *(unsigned *)value = (unsigned)number;
        break;
    case FIELD_INTEGER:
    case FIELD_TIME:
        *(int64_t *)value = (int64_t)number;
        break;
    default:
        *(double *)value = number;
    }
}

bool *field_flags(const struct field *field, const void *record)
{
    return (bool *)field_in(field, record) + field_value_size(field);
}

bool field_is_empty(const struct field *field, const void *record)
{
    const char *member = field_in(field, record);
    if (field->form == FORM_LIST)
        return ((const struct record_list *)member)->count == 0;
    if (field->form == FORM_MAYBE)
        return !*field_flags(field, record);
    return is_pointer(field) ? !*(void *const *)member
                             : field_load_number(field, member) == field->fallback;
}

static void free_pointee(const struct field *field, void *pointee)
{
    if (field->kind == FIELD_RECORD)
        record_free(field->type(), pointee);
    else if (field->kind == FIELD_JSON)
        cJSON_Delete(pointee);
    else
        g_free(pointee);
}

static void *copy_pointee(const struct field *field, const void *pointee)
{
    if (field->kind == FIELD_RECORD)
        return record_copy(field->type(), pointee);
    return field->kind == FIELD_JSON ? (void *)cJSON_Duplicate(pointee, true) : g_strdup(pointee);
}

void field_clear(const struct field *field, void *record)
{
    void *member = field_in(field, record);
    if (field->form == FORM_LIST) {
        struct record_list *list = member;
        for (size_t i = 0; is_pointer(field) && i < list->count; i++)
            free_pointee(field, list->items[i]);
        g_free(list->items);
        *list = (struct record_list){0};
    } else if (is_pointer(field)) {
        free_pointee(field, g_steal_pointer((void **)member));
    } else {
        field_store_number(field, member, field->fallback);
        if (field->form == FORM_MAYBE)
            memset(field_flags(field, record), false, 2);
    }
}

void *record_new(const struct record_type *type)
{
    void *record = g_malloc0(type->size);
    FOR_EACH_FIELD (field, type)
        if (field->fallback != 0)
            field_clear(field, record);
    return record;
}

static void copy_items(const struct field *field, struct record_list *list)
{
    size_t size = field_value_size(field);
    const void *items = g_steal_pointer(&list->items);
    if (list->count == 0)
        return;
    size_t capacity = (size_t)1 << g_bit_storage(list->count - 1);
    list->items = memcpy(g_malloc_n(capacity, size), items, list->count * size);
    for (size_t i = 0; is_pointer(field) && i < list->count; i++)
        list->items[i] = copy_pointee(field, list->items[i]);
}

void *record_copy(const struct record_type *type, const void *record)
{
    if (!record)
        return NULL;
    void *copy = g_memdup2(record, type->size);
    FOR_EACH_FIELD (field, type) {
        void *member = field_in(field, copy);
        if (field->form == FORM_LIST)
            copy_items(field, member);
        else if (is_pointer(field))
            *(void **)member = copy_pointee(field, *(void **)member);
    }
    return copy;
}

static void clear_fields(const struct record_type *type, void *record)
{
    FOR_EACH_FIELD (field, type)
        field_clear(field, record);
}

void record_free(const struct record_type *type, void *record)
{
    if (record)
        clear_fields(type, record);
    g_free(record);
}

void record_replace(const struct record_type *type, void *target, void *source)
{
    clear_fields(type, target);
    memcpy(target, source, type->size);
    g_free(source);
}

void text_set(const char **member, const char *text)
{
    g_autofree const char *old G_GNUC_UNUSED = *member;
    *member = g_strdup(text);
}

void phrase_set(struct phrase *member, const char *english, const char *chinese)
{
    text_set(&member->en, english);
    text_set(&member->zh, chinese);
}

void phrase_set_message(struct phrase *member, const struct message *message)
{
    phrase_set(member, message->en, message->zh);
}
