#include "kernels/model/time/trace_file.h"

#include <inttypes.h>

#include "common/json.h"

struct writer {
    const struct timeline *timeline;
    FILE *file;
    GHashTable *sources; /* Each line's "file:line", as JSON. */
};

static const char *source_of(struct writer *writer, const struct line_cost *line)
{
    char *source = g_hash_table_lookup(writer->sources, line);
    if (!source) {
        g_autofree char *name = g_path_get_basename(line->site.file ? line->site.file : "");
        g_autofree char *place = g_strdup_printf("%s:%d", name, line->site.line);
        g_autoptr(cJSON) text = json_text(place);
        source = json_print(text);
        g_hash_table_insert(writer->sources, (void *)line, source);
    }
    return source;
}

static uint64_t nanoseconds(const struct writer *writer, double cycles)
{
    return (uint64_t)(cycles * 1000 / writer->timeline->soc->clock_mhz);
}

/* Whole numbers keep the host program's locale out of the text. Leaves `args` open. */
static void begin_slice(const struct writer *writer, const char *name, size_t core,
                        const struct slice *slice)
{
    const struct traffic *traffic = &writer->timeline->traffic;
    double start = traffic_chip_cycle(traffic, slice->interval.start);
    double end = slice->line->global_bytes || slice->calls > 1
                     ? traffic_chip_cycle(traffic, slice->interval.end)
                     : start + (double)(slice->interval.end - slice->interval.start);
    uint64_t start_ns = nanoseconds(writer, start), length_ns = nanoseconds(writer, end) - start_ns;
    fprintf(writer->file,
            ",\n{\"ph\":\"X\",\"name\":\"%s\",\"pid\":%zu,\"tid\":%zu,\"ts\":%" PRIu64 ".%03" PRIu64
            ",\"dur\":%" PRIu64 ".%03" PRIu64 ",\"args\":{\"calls\":%" PRIu64,
            name, core + 1, (core + 1) * 10 + slice->line->pipe, start_ns / 1000, start_ns % 1000,
            length_ns / 1000, length_ns % 1000, slice->calls);
}

static void write_names(const struct writer *writer, size_t index)
{
    const struct core_timeline *core = &writer->timeline->cores[index];
    const char *kind = !core->core->is_cube ? "Vector" : core->core->is_vector ? "AI" : "Cube";
    fprintf(writer->file,
            "%s\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%zu,"
            "\"args\":{\"name\":\"%s core %zu\"}}",
            index ? "," : "", index + 1, kind, index);
    for (enum npu_pipe pipe = 0; pipe < NPU_PIPE_ALL; pipe++)
        if (timeline_has_pipe(core, pipe))
            fprintf(writer->file,
                    ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%zu,\"tid\":%zu,"
                    "\"args\":{\"name\":\"%s\"}}",
                    index + 1, (index + 1) * 10 + pipe, pipe_name(pipe));
}

static void write_slices(struct writer *writer, size_t core)
{
    const struct trace *trace = &writer->timeline->cores[core].trace;
    for (const struct slice *slice = trace->slices; slice < trace->slices + trace->count; slice++) {
        const char *name = OPERATIONS[slice->line->operation].name;
        begin_slice(writer, slice->calls > 1 ? "(scalar loop)" : name, core, slice);
        fprintf(writer->file, ",\"source\":%s}}", source_of(writer, slice->line));
    }
    for (const struct slice *rest = trace->rests; rest < trace->rests + NPU_PIPE_ALL; rest++) {
        if (rest->calls == 0)
            continue;
        begin_slice(writer, "(the rest)", core, rest);
        fprintf(writer->file, ",\"busy_percent\":%" PRIu64 "}}",
                rest->busy_cycles * 100 / MAX(rest->interval.end - rest->interval.start, 1));
    }
}

void trace_file_write(const struct timeline *timeline, FILE *file)
{
    g_autoptr(GHashTable) sources = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct writer writer = {timeline, file, sources};
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", file);
    for (size_t core = 0; core < timeline->core_count; core++) {
        write_names(&writer, core);
        write_slices(&writer, core);
    }
    fputs("\n]}\n", file);
}
