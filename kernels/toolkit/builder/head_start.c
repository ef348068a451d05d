#include "kernels/toolkit/builder/head_start.h"

#include <string.h>
#include <unistd.h>

#include "kernels/toolkit/builder/guess.h"
#include "kernels/toolkit/builder/runner.h"
#include "kernels/toolkit/source/files.h"

static const char *source_of(const GPtrArray *command)
{
    return command->pdata[1];
}

void head_start_begin(struct head_start *head_start, const struct build *build)
{
    struct build guess = *build;
    guess_definitions(&guess);
    g_autoptr(GPtrArray) commands = commands_new();
    struct message ignored;
    /* Several operators' tensors cannot be told apart in the text. */
    if (cJSON_GetArraySize(guess.operators) == 1 && kernels_plan(&guess, commands, &ignored) == 0 &&
        commands->len > 0) {
        head_start->generated = file_read(source_of(commands->pdata[0]), &ignored);
        if (runner_start_early(build->runner, commands->pdata[0]))
            head_start->command = g_ptr_array_steal_index(commands, 0);
    }
    cJSON_Delete(guess.operators);
    cJSON_Delete(guess.registered);
}

static gboolean have_same_words(const void *first, const void *second)
{
    const GPtrArray *left = first, *right = second;
    bool are_same = left->len == right->len;
    for (guint i = 0; are_same && i < left->len; i++)
        are_same = g_str_equal(left->pdata[i], right->pdata[i]);
    return are_same;
}

static bool take_from(GPtrArray *commands, const struct head_start *head_start)
{
    struct message ignored;
    g_autofree char *generated = file_read(source_of(head_start->command), &ignored);
    guint index;
    if (!generated || g_strcmp0(generated, head_start->generated) != 0 ||
        !g_ptr_array_find_with_equal_func(commands, head_start->command, have_same_words, &index))
        return false;
    g_ptr_array_remove_index(commands, index);
    return true;
}

static void remove_products(GPtrArray *command)
{
    guint option;
    if (g_ptr_array_find_with_equal_func(command, "-o", g_str_equal, &option))
        unlink(command->pdata[option + 1]);
}

void head_start_settle(struct head_start *head_start, const struct build *build,
                       GPtrArray *commands)
{
    if (head_start->command && take_from(commands, head_start)) {
        runner_adopt_early(build->runner);
    } else if (head_start->command) {
        runner_abandon_early(build->runner);
        remove_products(head_start->command);
    }
    g_clear_pointer(&head_start->command, g_ptr_array_unref);
    g_clear_pointer(&head_start->generated, g_free);
}
