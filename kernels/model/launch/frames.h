/* Finds the user's line among the calls that are under way. */
#ifndef MODEL_LAUNCH_FRAMES_H
#define MODEL_LAUNCH_FRAMES_H

#include <limits.h>

#include "kernels/interface/npupool/core.h"

struct frame_place {
    char file[PATH_MAX];
    int line; /* 0 if no frame has a line of the user's. */
};

/* Loads the unwinder. After that, frames_find allocates nothing, so it survives a broken heap. */
void frames_prepare(void);
/* `signal_context` is a handler's third argument, or NULL outside a handler. */
void frames_find(const void *signal_context, struct frame_place *place);
/* The same as a site, whose text is never freed. */
struct npu_site frames_kernel_site(const void *signal_context);

#endif
