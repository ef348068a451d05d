# What the toolkit's CMake packages share. They are reached through links, hence REALPATH.
get_filename_component(NPUPOOL_TOOLKIT "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(NPUPOOL_TOOLKIT "${NPUPOOL_TOOLKIT}/../../.." ABSOLUTE)

# Headers of an imported target are system headers, which projects' -Werror does not reach.
if(NOT TARGET npupool::runtime)
    add_library(npupool::runtime INTERFACE IMPORTED GLOBAL)
    set_target_properties(npupool::runtime PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${NPUPOOL_TOOLKIT}/include"
        INTERFACE_LINK_DIRECTORIES "${NPUPOOL_TOOLKIT}/lib64"
        INTERFACE_LINK_LIBRARIES "-lascendcl;-lregister;-lnpumodel"
        # Unlike CMake's own, this path outlasts installation, so the program also runs under gdb.
        INTERFACE_LINK_OPTIONS "LINKER:-rpath,${NPUPOOL_TOOLKIT}/lib64")
endif()
