add_ops_compile_options(ALL OPTIONS -DFOR_ALL=1 --cce-auto-sync=on)
add_ops_compile_options(Affine COMPUTE_UNIT Ascend910B # A comment (with brackets).
                        OPTIONS "-DFOR_AFFINE=(1 + 1)")
add_ops_compile_options(Affine COMPUTE_UNIT Ascend310P OPTIONS -DFOR_ANOTHER_CHIP)
add_ops_compile_options(SumAll OPTIONS -DFOR_ANOTHER_OPERATOR)
# add_ops_compile_options(ALL OPTIONS -DCOMMENTED_OUT)
