find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Network Test)
include(GoogleTest)

lambent_layer(support support USES lambent_export lambent_gl lambent_language GTest::gtest)

file(GLOB sources CONFIGURE_DEPENDS renderer/*.cpp)
add_executable(renderer_tests ${sources})
target_link_libraries(renderer_tests PRIVATE lambent_support GTest::gtest_main PkgConfig::tinygltf PkgConfig::draco
    assimp::assimp meshoptimizer::meshoptimizer PkgConfig::webp tinyexr::tinyexr)
target_precompile_headers(renderer_tests PRIVATE <gtest/gtest.h> <QDir> <QImage> <QJsonObject> <glm/glm.hpp>)

# These need an X display; tools/test starts one.
file(GLOB sources CONFIGURE_DEPENDS app/*.cpp editor/*.cpp)
add_executable(app_tests ${sources})
target_link_libraries(app_tests PRIVATE lambent_support lambent_window Qt6::Network Qt6::Test)
target_precompile_headers(app_tests PRIVATE <gtest/gtest.h> <QApplication> <QMainWindow> <QTest> <glm/glm.hpp>)
target_compile_definitions(app_tests PRIVATE LAMBENT_PROGRAM="$<TARGET_FILE:lambent>")
set_source_files_properties(app/StoredWorkTest.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS LAMBENT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_dependencies(app_tests lambent)

foreach(tests IN ITEMS renderer_tests app_tests)
    gtest_discover_tests(${tests} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endforeach()

foreach(scale IN ITEMS 1.5 2)
    gtest_discover_tests(app_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_SUFFIX /${scale}
        TEST_FILTER Desktop.PictureAndGizmosLineUp:Pasting.TheMouseIsInThePicturesPixels
        PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${scale})
endforeach()

add_subdirectory(benchmark)
add_subdirectory(fuzz)
