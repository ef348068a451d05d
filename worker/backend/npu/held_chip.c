#include "worker/backend/npu/held_chip.h"

#include "worker/backend/ending.h"
#include "worker/backend/mounts.h"
#include "worker/backend/npu/chip_lock.h"
#include "worker/backend/npu/error_codes.h"
#include "worker/backend/npu/plog.h"

static int run_with_mounts(struct held_chip *chip, struct program program, GArray *mounts,
                           const struct program_caller *caller, struct program_end *end,
                           struct message *error)
{
    g_array_append_vals(mounts, program.mounts, program.mount_count);
    program.mounts = mounts_first(mounts);
    program.mount_count = mounts->len;
    chip_lock_begin_use(chip->lock_fd);
    int status = program_run(program, caller, end, error);
    chip_lock_end_use(chip->lock_fd);
    chip->is_suspect |= status < 0 || !ending_is_success(&end->usage);
    return status;
}

/* The runtime gets a folder for its log, which follows the output unless the program is quiet. */
int held_chip_run(struct device *device, struct program program,
                  const struct program_caller *caller, struct program_end *end,
                  struct message *error)
{
    struct held_chip *chip = (struct held_chip *)device;
    g_autoptr(GArray) mounts = mounts_new(mounts_first(chip->nodes), chip->nodes->len);
    if (!chip->scratch)
        return run_with_mounts(chip, program, mounts, caller, end, error);

    g_autofree char *folder = g_strdup_printf("plog/%u", chip->log_count++);
    if (scratch_make_folder(chip->scratch, folder, error) < 0)
        return -1;
    mounts_add(mounts, scratch_path(chip->scratch, folder), PLOG_FOLDER, SANDBOX_WRITABLE);
    g_auto(GStrv) environment =
        g_environ_setenv(g_strdupv((GStrv)program.environment), PLOG_VARIABLE, PLOG_FOLDER, false);
    g_autoptr(GString) output = g_string_new(NULL);
    program.environment = (const char *const *)environment;
    program.output = program.output ?: output;
    if (run_with_mounts(chip, program, mounts, caller, end, error) < 0)
        return -1;
    if (program.is_quiet)
        return 0;
    g_autoptr(GString) log = plog_read(chip->scratch, folder);
    caller->on_log(caller->context, log->str, log->len);
    if (!error_codes_explain(program.output->str, &end->note))
        error_codes_explain(log->str, &end->note);
    return 0;
}
