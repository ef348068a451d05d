/* An older place of the header that declares TCubeTiling and the settings of a Matmul. */
#include "../../matmul/config.h"
