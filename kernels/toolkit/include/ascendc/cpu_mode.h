/* In `cpu` mode the vendor's headers bring these in, so projects use them without an include. */
#ifndef ASCENDC_CPU_MODE_H
#define ASCENDC_CPU_MODE_H

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#endif
