/* Rewrites kernel launches, which no stock compiler parses, as plain C++. */
#ifndef TOOLKIT_SOURCE_LAUNCH_SYNTAX_H
#define TOOLKIT_SOURCE_LAUNCH_SYNTAX_H

/*
 * Turns each `kernel<<<blocks, …>>>(arguments)` into
 *
 *   ::npupool::KernelLaunch("kernel", [&](auto... a) { kernel(a...); }, blocks, …)(arguments)
 *
 * Every token stays on its line. Returns the text, for g_free, or NULL if it has no launch.
 */
char *launch_syntax_rewrite(const char *text);

#endif
