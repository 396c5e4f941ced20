include(CMakePackageConfigHelpers)

write_basic_package_version_file(backtrack-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/backtrack-config.cmake.in backtrack-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/backtrack-config.cmake ${PROJECT_BINARY_DIR}/backtrack-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/backtrack)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/backtrack)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/" "/node_modules/")
  include(CPack)
endif()
