/*
 * Precompiled, and read before every file of op_host. Projects use the standard headers below
 * without including them, because the vendor's headers bring them in.
 */
#ifndef NPUPOOL_HOST_PRELUDE_H
#define NPUPOOL_HOST_PRELUDE_H

/*
 * g++ would instantiate std::beta, std::expint and their kin anew for every file, which adds
 * almost half to its time. A project that may name one is given special_functions.h as well.
 */
#define _GLIBCXX_BITS_SPECFUN_H

#include <algorithm>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "graph/utils/type_utils.h"
#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"

#endif
