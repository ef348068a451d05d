/* An older place of the Matmul class. */
#include "../../matmul/matmul.h"
