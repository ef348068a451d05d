#include "register/tilingdata_base.h"

namespace optiling
{

BEGIN_TILING_DATA_DEF(AffineTerms)
TILING_DATA_FIELD_DEF(bool, negate);
TILING_DATA_FIELD_DEF(int64_t, shift);
TILING_DATA_FIELD_DEF_ARR(int16_t, 3, taps);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(AffineTermsOp, AffineTerms)

// The odd sizes put padding before, inside and after the nested struct.
BEGIN_TILING_DATA_DEF(AffineTiling)
TILING_DATA_FIELD_DEF(uint8_t, length);
TILING_DATA_FIELD_DEF_STRUCT(AffineTerms, terms);
TILING_DATA_FIELD_DEF(float, scale)
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Affine, AffineTiling)

} // namespace optiling
