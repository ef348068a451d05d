/* Compiles a file of the source tree into the program. build.mk names it as a prerequisite. */
#ifndef COMMON_EMBED_H
#define COMMON_EMBED_H

#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char name[] __attribute__((visibility("hidden")))

#endif
