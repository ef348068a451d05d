/*
 * Precompiled, and read before every file of op_host. Projects use the standard headers below
 * without including them, because the vendor's headers bring them in.
 */
#ifndef NPUPOOL_HOST_PRELUDE_H
#define NPUPOOL_HOST_PRELUDE_H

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

/* See kernels/toolkit/builder/instantiate_plugin.cpp. */
#pragma npupool instantiate

#endif
