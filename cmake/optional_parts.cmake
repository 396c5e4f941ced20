# The driver and the shipped models. The versions are the oldest that they are tested with.

find_package(hwy 1.0 CONFIG ${backtrack_needed})
find_package(nlohmann_json 3.11 CONFIG ${backtrack_needed})
find_package(EXPAT 2.5 MODULE ${backtrack_needed})
find_package(Iconv ${backtrack_needed})
if(Boost_FOUND AND EXPAT_FOUND AND hwy_FOUND AND Iconv_FOUND AND nlohmann_json_FOUND)
  set(backtrack_has_problems ON)
  add_subdirectory(problems)
else()
  set(backtrack_has_problems OFF)
  message(NOTICE "backtrack::problems and the command are left out: they need Boost 1.74, Expat 2.5, "
                 "Highway 1.0, iconv and nlohmann_json 3.11, or later")
endif()
if(Boost_FOUND AND TARGET Boost::program_options AND nlohmann_json_FOUND)
  add_subdirectory(cli)
else()
  message(NOTICE "backtrack::cli and the command are left out: they need Boost.Program_options 1.74 and "
                 "nlohmann_json 3.11, or later")
endif()
