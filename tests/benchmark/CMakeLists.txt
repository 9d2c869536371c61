# Not tests: they print figures. See tools/benchmark.
pkg_check_modules(xtest QUIET IMPORTED_TARGET x11 xtst)
if(NOT xtest_FOUND)
    return()
endif()

add_executable(bare EXCLUDE_FROM_ALL bare/Bare.cpp)
target_link_libraries(bare PRIVATE Qt6::OpenGLWidgets glm::glm)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks EXCLUDE_FROM_ALL ${sources} ../app/Main.cpp ../app/Window.cpp)
target_include_directories(benchmarks PRIVATE ../app)
target_compile_definitions(benchmarks PRIVATE LAMBENT_PROGRAM="$<TARGET_FILE:lambent>"
    LAMBENT_BARE_PROGRAM="$<TARGET_FILE:bare>" LAMBENT_BENCHMARK_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
add_dependencies(benchmarks lambent bare)
target_link_libraries(benchmarks PRIVATE lambent_support lambent_window assimp::assimp Qt6::Test PkgConfig::xtest)
