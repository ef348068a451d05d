# For `cpu` mode: a target tikicpulib::SOC for each way to spell a chip.
get_filename_component(_npupool_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_npupool_folder}/../npupool.cmake")

function(_npupool_add_soc_target spelling built_for cce_aicore npu_arch)
    if(TARGET tikicpulib::${spelling})
        return()
    endif()
    set(definitions __CCE_KT_TEST__=1 ASCENDC_CPU_DEBUG=1 __CCE_AICORE__=${cce_aicore}
        __NPU_ARCH__=${npu_arch} NPUPOOL_BUILT_FOR="${built_for}")
    # -g lets a crash name its line.
    set(options -g -fpermissive -Wno-narrowing -fno-strict-aliasing -ffp-contract=off)
    add_library(tikicpulib::${spelling} INTERFACE IMPORTED GLOBAL)
    set_target_properties(tikicpulib::${spelling} PROPERTIES
        INTERFACE_COMPILE_DEFINITIONS "${definitions}"
        INTERFACE_COMPILE_FEATURES cxx_std_17
        INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${options}>"
        INTERFACE_LINK_LIBRARIES npupool::runtime)
endfunction()

function(_npupool_add_soc_targets)
    execute_process(
        COMMAND "${NPUPOOL_TOOLKIT}/bin/bisheng" --print-socs ${SOC_VERSION} ${ASCEND_PRODUCT_TYPE}
        OUTPUT_VARIABLE rows OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(REPLACE "\n" ";" rows "${rows}")
    foreach(row IN LISTS rows)
        separate_arguments(row)
        _npupool_add_soc_target(${row})
    endforeach()
endfunction()

_npupool_add_soc_targets()
