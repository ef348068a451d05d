# Lets project() enable the language ASC. CMake finds this package through the toolkit's bin on PATH.
get_filename_component(_npupool_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_npupool_folder}/../npupool.cmake")
list(APPEND CMAKE_MODULE_PATH "${_npupool_folder}")

# The project's C++ targets include acl/acl.h and link ascendcl by those names alone.
include_directories(SYSTEM "${NPUPOOL_TOOLKIT}/include")
link_directories("${NPUPOOL_TOOLKIT}/lib64")
