/*
 * A plugin that gives g++ what clang has as -fpch-instantiate-templates.
 *
 * g++ writes a precompiled header before it instantiates the templates that the header's inline
 * functions use, and so does that work again for every source. For the standard library's headers
 * it is half of a compile. `#pragma npupool instantiate` does it at once.
 *
 * g++ loads only plugins whose licence is compatible with the GPL, so this file has its own.
 * SPDX-License-Identifier: 0BSD
 */
#pragma GCC visibility push(default)

/* The headers that declare these fit only one build of g++. One that lacks them refuses to load
 * this. */
struct cpp_reader;
void c_register_pragma(const char *space, const char *name, void (*handler)(cpp_reader *));
void instantiate_pending_templates(int retries);

int plugin_is_GPL_compatible;

extern "C" int plugin_init(void *, void *)
{
    c_register_pragma("npupool", "instantiate",
                      [](cpp_reader *) { instantiate_pending_templates(0); });
    return 0;
}
