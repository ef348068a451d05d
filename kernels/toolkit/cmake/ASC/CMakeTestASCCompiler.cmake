# The compiler comes with this file, so no time is spent on a trial build.
set(CMAKE_ASC_COMPILER_WORKS 1 CACHE INTERNAL "")
