include(GNUInstallDirs)

install(TARGETS lambent)
install(FILES lambent.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES lambent.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES local.lambent.Lambent.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES lambent.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES ../app/look/data/icons/lambent.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")

set(documents "${CMAKE_INSTALL_DATADIR}/doc/lambent")
install(FILES ../README.md ../CHANGELOG.md NOTICES.md DESTINATION "${documents}")
install(DIRECTORY ../docs DESTINATION "${documents}")

# These are compiled into the program, so their licenses go with it.
foreach(package IN ITEMS glslang-dev libglm-dev libstb-dev)
    install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${documents}/licenses" RENAME ${package} OPTIONAL)
endforeach()

if(NOT KF6SyntaxHighlighting_FOUND)
    set(unpacked "${PROJECT_SOURCE_DIR}/build/syntax-highlighting")
    install(FILES "${unpacked}/libKSyntaxHighlighting.so.9" DESTINATION lib/lambent)
    install(FILES "${unpacked}/copyright" DESTINATION "${documents}/licenses" RENAME KSyntaxHighlighting)
    # A path that CMake replaces on installing is padded with an empty entry, which means the current folder.
    set_target_properties(lambent PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/lambent" BUILD_WITH_INSTALL_RPATH ON)
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    file(CREATE_LINK "${unpacked}" "${PROJECT_BINARY_DIR}/lib/lambent" SYMBOLIC)
endif()

# What is loaded while running, and so cannot be found from the program's links.
set(loaded fonts-dejavu-core fonts-inter libegl-mesa0 libegl1 libgl1-mesa-dri qt6-qpa-plugins)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.7)
    list(APPEND loaded qt6-svg-plugins)
endif()
list(JOIN loaded ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lambent)
set(CPACK_PACKAGE_CONTACT "The Lambent developers")
set(CPACK_PACKAGE_DESCRIPTION "Edit a shader and see it lit at once, with lights to drag, a probe that explains
each pixel, and a course of lessons with checked exercises.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
include(CPack)
