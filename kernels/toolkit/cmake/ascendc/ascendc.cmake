# For `npu` and `sim` mode: libraries of kernels for the chip SOC_VERSION.
get_filename_component(_npupool_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_npupool_folder}/../npupool.cmake")
include(GNUInstallDirs)
set_property(GLOBAL PROPERTY NPUPOOL_COMPILER "${NPUPOOL_TOOLKIT}/bin/bisheng")

if(NOT TARGET host_intf_pub)
    add_library(host_intf_pub INTERFACE)
    target_link_libraries(host_intf_pub INTERFACE npupool::runtime)
endif()

# To CMake these are C++ libraries, and bisheng steps in for the compiler. It writes each kernel's
# aclrtlaunch header as it compiles the kernel.
function(_npupool_add_kernel_library target type headers)
    get_property(compiler GLOBAL PROPERTY NPUPOOL_COMPILER)
    list(APPEND compiler "--launcher-headers=${headers}")
    if(SOC_VERSION)
        list(APPEND compiler "--npu-soc=${SOC_VERSION}")
    endif()
    file(MAKE_DIRECTORY "${headers}")
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
    add_library(${target} ${type} ${ARGN})
    set_target_properties(${target} PROPERTIES
        CXX_COMPILER_LAUNCHER "${compiler};--instead-of"
        POSITION_INDEPENDENT_CODE ON)
    # Set as properties, so that the project may use either form of target_link_libraries.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES npupool::runtime)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES npupool::runtime)
endfunction()

# Make builds a library before it compiles the library's users. Ninja waits only for custom targets.
function(_npupool_build_before_users target)
    add_custom_target(${target}_built)
    add_dependencies(${target}_built ${target})
    add_library(${target}_headers INTERFACE)
    add_dependencies(${target}_headers ${target}_built)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${target}_headers)
endfunction()

function(ascendc_library target)
    cmake_parse_arguments(PARSE_ARGV 1 IS "STATIC;SHARED" "" "")
    set(type STATIC)
    if(IS_SHARED)
        set(type SHARED)
    endif()
    set(headers "${CMAKE_BINARY_DIR}/include/${target}")
    _npupool_add_kernel_library(${target} ${type} "${headers}" ${IS_UNPARSED_ARGUMENTS})
    target_include_directories(${target} INTERFACE "${headers}")
    if(CMAKE_GENERATOR MATCHES Ninja)
        _npupool_build_before_users(${target})
    endif()
    set_target_properties(${target} PROPERTIES
        ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib"
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib")
    install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR})
    install(DIRECTORY "${headers}" DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# Makes fatbin/TARGET/TARGET.o, for aclrtBinaryLoadFromFile.
function(ascendc_fatbin_library target)
    _npupool_add_kernel_library(${target} MODULE "${CMAKE_BINARY_DIR}/include/${target}" ${ARGN})
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        SUFFIX .o
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/fatbin/${target}")
    install(TARGETS ${target} DESTINATION fatbin/${target})
endfunction()

# What follows applies to the kernels alone, whether or not the project names a scope.
macro(_npupool_without_scope variable)
    set(${variable} ${ARGN})
    list(FILTER ${variable} EXCLUDE REGEX "^(PRIVATE|PUBLIC|INTERFACE)$")
endmacro()

function(ascendc_compile_definitions target)
    _npupool_without_scope(definitions ${ARGN})
    target_compile_definitions(${target} PRIVATE ${definitions})
endfunction()

function(ascendc_include_directories target)
    _npupool_without_scope(folders ${ARGN})
    target_include_directories(${target} PRIVATE ${folders})
endfunction()

# CMake drops a repeated option, which would leave the value of a second -mllvm on its own.
function(ascendc_compile_options target)
    _npupool_without_scope(options ${ARGN})
    string(REGEX REPLACE "(^|;)-mllvm[; ][^;]*" "" options "${options}")
    target_compile_options(${target} PRIVATE ${options})
endfunction()
