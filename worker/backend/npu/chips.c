#include "worker/backend/npu/chips.h"

#include "common/cleanup.h"
#include "common/event.h"
#include "common/log.h"
#include "worker/backend/mounts.h"
#include "worker/backend/npu/chip_lock.h"
#include "worker/backend/npu/driver.h"
#include "worker/backend/npu/error_codes.h"
#include "worker/backend/npu/held_chip.h"
#include "worker/backend/npu/smi.h"

enum {
    REVIEW_INTERVAL_US = 15 * 1000 * 1000,
    PROBE_LIMIT_MS = 60 * 1000,
    TAKE_RETRY_MS = 20,
};

struct chip {
    int number;
    char id[16]; /* The number, as offers name it. */
    const struct soc *soc;
    GArray *mounts;
    bool is_healthy;
    struct message fault;
};

struct chips {
    const char *sysroot;
    struct sandbox_host *host;
    const struct toolkit *toolkit;
    struct chip *all;
    size_t count;
    GMutex health_lock; /* Guards each chip's `is_healthy` and `fault`. */
    GMutex review_lock;
    gint64 next_review_us;
};

static const struct smi_chip *find_listed(const GArray *listed, int number)
{
    for (guint i = 0; i < listed->len; i++) {
        if (g_array_index(listed, struct smi_chip, i).number == number)
            return &g_array_index(listed, struct smi_chip, i);
    }
    return NULL;
}

static struct chip *find_chip(const struct chips *chips, int number)
{
    for (struct chip *chip = chips->all; chip < chips->all + chips->count; chip++) {
        if (chip->number == number)
            return chip;
    }
    return NULL;
}

static int add_chip(struct chips *chips, const struct smi_chip *listed, struct message *error)
{
    if (listed->number < 0 || find_chip(chips, listed->number))
        return 0;
    const struct soc *soc = smi_identify(chips->sysroot, listed);
    if (!soc)
        return FAIL(error, "Chip %d is a %s, which npupool does not know. --chips leaves it out.",
                    "芯片 %d 的型号是 %s，npupool 不支持。可用 --chips 将其排除。", listed->number,
                    listed->name);
    GArray *mounts = mounts_new(NULL, 0);
    driver_add_nodes(chips->sysroot, listed->number, mounts);
    struct chip *chip = &chips->all[chips->count++];
    *chip = (struct chip){listed->number, .soc = soc, .mounts = mounts, .is_healthy = true};
    g_snprintf(chip->id, sizeof chip->id, "%d", chip->number);
    return 0;
}

static int add_chips(struct chips *chips, const GArray *listed, const char *wanted,
                     struct message *error)
{
    for (guint i = 0; !wanted && i < listed->len; i++) {
        if (add_chip(chips, &g_array_index(listed, struct smi_chip, i), error) < 0)
            return -1;
    }
    g_auto(GStrv) words = g_strsplit(wanted ? wanted : "", ",", -1);
    for (char **word = words; *word; word++) {
        guint64 number;
        bool is_number =
            g_ascii_string_to_unsigned(g_strstrip(*word), 10, 0, G_MAXINT, &number, NULL);
        const struct smi_chip *chip = is_number ? find_listed(listed, (int)number) : NULL;
        if (!chip)
            return FAIL(error,
                        "npu-smi lists no chip \"%s\". --chips takes the N of /dev/davinciN, as in "
                        "0,2.",
                        "npu-smi 没有列出芯片“%s”。--chips 的取值是 /dev/davinciN 中的 N，如 0,2。",
                        *word);
        if (add_chip(chips, chip, error) < 0)
            return -1;
    }
    if (chips->count == 0)
        return FAIL(error, "There is no chip to use: `npu-smi info` or --chips names none.",
                    "没有可用的芯片：`npu-smi info` 或 --chips 未给出任何芯片。");
    return 0;
}

struct chips *chips_open(const char *sysroot, const char *wanted, struct message *error)
{
    g_autoptr(GArray) listed = smi_list(sysroot, error);
    if (!listed)
        return NULL;
    struct chips *chips = g_new0(struct chips, 1);
    chips->sysroot = sysroot;
    chips->all = g_new0(struct chip, listed->len);
    g_mutex_init(&chips->health_lock);
    g_mutex_init(&chips->review_lock);
    if (add_chips(chips, listed, wanted, error) < 0)
        g_clear_pointer(&chips, chips_close);
    return chips;
}

void chips_close(struct chips *chips)
{
    for (size_t i = 0; i < chips->count; i++)
        g_array_unref(chips->all[i].mounts);
    g_mutex_clear(&chips->health_lock);
    g_mutex_clear(&chips->review_lock);
    g_free(chips->all);
    g_free(chips);
}

/* If the chip is set aside, `reason` gets its number and fault. */
static bool is_healthy(struct chips *chips, const struct chip *chip, struct message *reason)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&chips->health_lock);
    if (!chip->is_healthy) {
        message_format(reason->en, "%d: %s", chip->number, chip->fault.en);
        message_format(reason->zh, "%d: %s", chip->number, chip->fault.zh);
    }
    return chip->is_healthy;
}

/* A fault of NULL takes the chip back. */
static void set_health(struct chips *chips, struct chip *chip, const struct message *fault)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&chips->health_lock);
    if (fault && chip->is_healthy)
        log_warning(NULL, "chip %d is set aside: %s", chip->number, fault->en);
    if (!fault && !chip->is_healthy)
        log_warning(NULL, "chip %d has recovered", chip->number);
    chip->is_healthy = !fault;
    if (fault)
        chip->fault = *fault;
}

/* A listing of NULL failed, and `fault` already says why. */
static int check_listing(const struct chip *chip, const GArray *listed, struct message *fault)
{
    if (!listed)
        return -1;
    const struct smi_chip *row = find_listed(listed, chip->number);
    if (!row)
        return FAIL(fault, "npu-smi no longer lists it.", "npu-smi 已不再列出该芯片。");
    if (!smi_is_healthy(row))
        return FAIL(fault, "npu-smi gives its health as %s.", "npu-smi 显示其健康状态为 %s。",
                    row->health);
    return driver_check_nodes(chip->mounts, fault);
}

static int probe(const struct chip *chip, struct held_chip *held, struct message *fault)
{
    g_autofree char *soc = g_strconcat("NPUPOOL_SOC=", chip->soc->name, NULL);
    const struct program program = {
        .argv = (const char *const[]){(PROGRAM_LIBEXEC "/probe"), NULL},
        .environment = (const char *const[]){soc, NULL},
        .limits = {.wall_ms = PROBE_LIMIT_MS},
        .toolkit = held->chips->toolkit,
        .device = &held->device,
    };
    held->scratch = NULL;
    if (program_run_checked(program, held->chips->host, fault) == 0)
        return 0;
    const struct message output = *fault;
    if (!error_codes_explain(output.en, fault))
        MESSAGE_SET(fault, "It failed the probe: %s", "未通过自检：%s", output.en);
    return -1;
}

static int examine_and_release(struct device *device, struct message *error)
{
    g_autofree struct held_chip *held = (struct held_chip *)device;
    struct chips *chips = held->chips;
    struct chip *chip = find_chip(chips, held->number);
    struct message fault;
    g_autoptr(GArray) listed = smi_list(chips->sysroot, &fault);
    if (check_listing(chip, listed, &fault) < 0 ||
        (held->is_suspect && probe(chip, held, &fault) < 0))
        set_health(chips, chip, &fault);
    bool is_well = is_healthy(chips, chip, error);
    chip_lock_release(held->lock_fd);
    return is_well ? 0 : -1;
}

/* Returns 1 if the chip is now held, or 0 if another holds it. */
static int try_to_hold(struct chips *chips, const struct chip *chip, struct held_chip *held,
                       struct message *error)
{
    cleanup_fd int fd = chip_lock_open(chips->sysroot, chip->number, error);
    if (fd < 0)
        return -1;
    if (!chip_lock_try(fd))
        return 0;
    *held = (struct held_chip){
        .device = {.is_exclusive = true, .run = held_chip_run, .release = examine_and_release},
        .chips = chips,
        .number = chip->number,
        .nodes = chip->mounts,
        .lock_fd = fd_steal(&fd),
    };
    return 1;
}

/* A chip that another holds keeps the health that it has. */
static void probe_if_free(struct chips *chips, struct chip *chip)
{
    struct held_chip held;
    struct message fault;
    int is_held = try_to_hold(chips, chip, &held, &fault);
    if (is_held < 0)
        set_health(chips, chip, &fault);
    if (is_held <= 0)
        return;
    set_health(chips, chip, probe(chip, &held, &fault) < 0 ? &fault : NULL);
    chip_lock_release(held.lock_fd);
}

static void review(struct chips *chips, bool probes_healthy)
{
    struct message fault;
    g_autoptr(GArray) listed = smi_list(chips->sysroot, &fault);
    for (struct chip *chip = chips->all; chip < chips->all + chips->count; chip++) {
        if (check_listing(chip, listed, &fault) < 0)
            set_health(chips, chip, &fault);
        else if (probes_healthy || !is_healthy(chips, chip, &fault))
            probe_if_free(chips, chip);
    }
    chips->next_review_us = g_get_monotonic_time() + REVIEW_INTERVAL_US;
}

void chips_start_probing(struct chips *chips, struct sandbox_host *host,
                         const struct toolkit *toolkit)
{
    chips->host = host;
    chips->toolkit = toolkit;
    review(chips, true);
}

/* While one slot reviews, the others go on with what is known. */
static void review_if_due(struct chips *chips)
{
    if (!g_mutex_trylock(&chips->review_lock))
        return;
    if (g_get_monotonic_time() >= chips->next_review_us)
        review(chips, false);
    g_mutex_unlock(&chips->review_lock);
}

void chips_describe(struct chips *chips, struct offer *offer)
{
    review_if_due(chips);
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&chips->health_lock);
    for (const struct chip *chip = chips->all; chip < chips->all + chips->count; chip++) {
        const struct chip_state state = {chip->id, chip->soc->name, chip->is_healthy,
                                         chip->is_healthy ? "" : message_localized(&chip->fault)};
        LIST_ADD(offer->chips, chip_state_copy(&state));
        if (chip->is_healthy && !text_list_has(offer->socs, chip->soc->name))
            text_list_add(&offer->socs, chip->soc->name);
    }
}

/* Returns 1 if a chip is now held, or 0 if others hold every chip that would do. */
static int try_take(struct chips *chips, const struct device_request *request,
                    struct held_chip *held, struct message *error)
{
    int status = FAIL(error, "This worker has no %s.", "此工作节点没有 %s。", request->soc->name);
    for (const struct chip *chip = chips->all; chip < chips->all + chips->count; chip++) {
        if (chip->soc != request->soc || !g_str_equal(request->chip ?: chip->id, chip->id) ||
            !is_healthy(chips, chip, error))
            continue;
        status = try_to_hold(chips, chip, held, error);
        /* Its last holder may have set it aside just before letting go. */
        if (status > 0 && !is_healthy(chips, chip, error)) {
            chip_lock_release(held->lock_fd);
            status = 0;
        }
        if (status != 0)
            break;
    }
    return status;
}

struct device *chips_take(struct chips *chips, const struct device_request *request,
                          struct message *error)
{
    struct held_chip held = {0};
    int status = try_take(chips, request, &held, error);
    while (status == 0)
        status = event_wait(request->cancel_fd, TAKE_RETRY_MS)
                     ? FAIL_INTERNAL(error, "the wait for a chip was cancelled")
                     : try_take(chips, request, &held, error);
    held.scratch = request->scratch;
    return status < 0 ? NULL : g_memdup2(&held, sizeof held);
}
