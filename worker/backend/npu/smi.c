#include "worker/backend/npu/smi.h"

#include <stdlib.h>
#include <string.h>

#include "worker/backend/npu/driver.h"

#define TIME_LIMIT_S "30"

/* A chip has two rows: "| CARD NAME | HEALTH |", and then "| CHIP [NUMBER] | BUS |". */
static const char CHIP_ROWS[] = "^\\| *(\\d{1,9}) +([^\\s|]*[A-Za-z][^\\s|]*|\\d{3}) *\\|"
                                " *([A-Za-z]+) *\\|.*\\R"
                                "\\| *(\\d{1,9})(?: +(\\d{1,9}))? *\\|";

enum field {
    FIELD_CARD = 1,
    FIELD_NAME,
    FIELD_HEALTH,
    FIELD_INDEX,
    FIELD_NUMBER,
};

static int read_number(const GMatchInfo *match, enum field field, int fallback)
{
    g_autofree char *text = g_match_info_fetch(match, field);
    return text && *text ? (int)strtol(text, NULL, 10) : fallback;
}

static struct smi_chip read_chip(const GMatchInfo *match, bool is_logical)
{
    struct smi_chip chip = {.is_logical = is_logical};
    chip.card = read_number(match, FIELD_CARD, 0);
    chip.index_on_card = read_number(match, FIELD_INDEX, 0);
    chip.number = read_number(match, FIELD_NUMBER, chip.card);
    g_autofree char *name = g_match_info_fetch(match, FIELD_NAME);
    g_autofree char *health = g_match_info_fetch(match, FIELD_HEALTH);
    g_strlcpy(chip.name, name, sizeof chip.name);
    g_strlcpy(chip.health, health, sizeof chip.health);
    return chip;
}

GArray *smi_parse(const char *listing)
{
    GArray *chips = g_array_new(false, false, sizeof(struct smi_chip));
    bool is_logical = g_regex_match_simple("\\| *Chip +Device\\b", listing, G_REGEX_RAW, 0);
    g_autoptr(GRegex) rows = g_regex_new(CHIP_ROWS, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(rows, listing, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        struct smi_chip chip = read_chip(match, is_logical);
        g_array_append_val(chips, chip);
    }
    return chips;
}

/* npu-smi can hang on a sick card. */
static char *run_smi(const char *sysroot, const char *arguments, struct message *error)
{
    g_autofree char *program = driver_find_smi(sysroot, error);
    if (!program)
        return NULL;
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *command =
        g_strdup_printf("timeout --signal=KILL " TIME_LIMIT_S " %s %s", quoted, arguments);
    g_autofree char *output = NULL;
    g_autofree char *complaints = NULL;
    int status;
    g_autoptr(GError) cause = NULL;
    if (g_spawn_command_line_sync(command, &output, &complaints, &status, &cause) &&
        g_spawn_check_wait_status(status, &cause))
        return g_steal_pointer(&output);
    MESSAGE_SET(error, "`%s %s` failed (%s): %s%s", "`%s %s` 运行失败（%s）：%s%s", program,
                arguments, cause->message, output ? output : "", complaints ? complaints : "");
    return NULL;
}

GArray *smi_list(const char *sysroot, struct message *error)
{
    g_autofree char *listing = run_smi(sysroot, "info", error);
    if (!listing)
        return NULL;
    GArray *chips = smi_parse(listing);
    for (guint i = 0; i < chips->len; i++) {
        struct smi_chip *chip = &g_array_index(chips, struct smi_chip, i);
        if (chip->is_logical)
            chip->number = driver_physical_number(sysroot, chip->number);
        chip->is_logical = false;
    }
    return chips;
}

/* The listing calls each of these chips Ascend910, and only its board gives the model. */
static const struct soc *identify_910_93(const char *sysroot, const struct smi_chip *chip)
{
    g_autofree char *arguments =
        g_strdup_printf("info -t board -i %d -c %d", chip->card, chip->index_on_card);
    struct message ignored;
    g_autofree char *board = run_smi(sysroot, arguments, &ignored);
    g_autofree char *model = driver_read_value(board ? board : "", "NPU Name");
    g_autofree char *name = g_strconcat("Ascend910_", model, NULL);
    const struct soc *soc = soc_find(name);
    return soc ? soc : soc_find("Ascend910_93");
}

const struct soc *smi_identify(const char *sysroot, const struct smi_chip *chip)
{
    if (g_str_equal(chip->name, "Ascend910"))
        return identify_910_93(sysroot, chip);
    /* With no digit after it, 910B is a chip of the first generation and not the family. */
    return soc_find(g_str_equal(chip->name, "910B") ? "Ascend910A" : chip->name);
}

/* Working 310B boards often show Alarm, so for that a probe decides. */
bool smi_is_healthy(const struct smi_chip *chip)
{
    return g_strv_contains((const char *const[]){"OK", "Warning", "Alarm", NULL}, chip->health);
}
