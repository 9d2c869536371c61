lambent_layer(base base USES Qt6::Gui glm::glm)
lambent_embed(lambent_base shaders)
lambent_embed(lambent_base examples)

lambent_layer(scene scene USES lambent_base)
add_subdirectory(glsl)
# Debian's Draco exports a copy of an older tinygltf, whose structs differ. So the real one has to be linked first.
lambent_layer(assets assets USES lambent_scene PRIVATE PkgConfig::tinygltf PkgConfig::draco assimp::assimp
    meshoptimizer::meshoptimizer PkgConfig::tinyobjloader PkgConfig::webp tinyexr::tinyexr)
target_include_directories(lambent_assets SYSTEM PRIVATE "${STB_FOLDER}")
lambent_layer(gl gl USES lambent_base PkgConfig::epoxy)
lambent_layer(programs programs USES lambent_assets lambent_binding PRIVATE lambent_gl)
lambent_layer(planning planning USES lambent_programs)
lambent_layer(inputs inputs USES lambent_planning PRIVATE lambent_gl)
lambent_layer(pacing pacing USES lambent_inputs PRIVATE lambent_gl)
lambent_layer(passes passes USES lambent_pacing PRIVATE lambent_gl)
lambent_layer(analysis analysis USES lambent_passes PRIVATE reference_compiler)
lambent_layer(export export USES lambent_analysis)
lambent_embed(lambent_export renderer/export/data)
# glslang is built without RTTI, which this one check of UBSan's needs.
set_source_files_properties(analysis/ReferenceCompiler.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang,GNU>:-fno-sanitize=vptr>)
