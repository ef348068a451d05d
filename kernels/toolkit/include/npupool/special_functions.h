/* C++17's special maths functions, which host_prelude.h keeps out of <cmath>. */
#undef _GLIBCXX_BITS_SPECFUN_H
#include <bits/specfun.h>
