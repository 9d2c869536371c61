# Only the front end is needed. The package's own CMake files would ask for its tools and SPIRV-Tools too.
find_path(GLSLANG_HEADERS glslang/Public/ShaderLang.h REQUIRED)
find_library(GLSLANG_glslang glslang REQUIRED)
add_library(reference_compiler INTERFACE)
target_include_directories(reference_compiler SYSTEM INTERFACE "${GLSLANG_HEADERS}")

# Which of these exist depends on the version.
foreach(part IN ITEMS glslang glslang-default-resource-limits MachineIndependent GenericCodeGen OGLCompiler OSDependent)
    find_library(GLSLANG_${part} ${part})
    if(GLSLANG_${part})
        target_link_libraries(reference_compiler INTERFACE "${GLSLANG_${part}}")
    endif()
endforeach()
