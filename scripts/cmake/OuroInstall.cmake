# `cmake --install` and the Debian package. Programs find the rest relative to themselves, so any prefix works.
include(CMakePackageConfigHelpers)

install(TARGETS ouro ouro_rebuild_notice ouro_redistribute
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/ouro-mpicc" "${PROJECT_BINARY_DIR}/bin/ouro-mpicxx"
        "${PROJECT_BINARY_DIR}/bin/ouro-mpifort" DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/include/ouro" DESTINATION include)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/ouro" DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY rtl DESTINATION share/ouro PATTERN CMakeLists.txt EXCLUDE)
install(FILES systemc/fabric/ouro_router_view.sv DESTINATION share/ouro/rtl)
install(PROGRAMS scripts/synth DESTINATION share/ouro/scripts)
install(DIRECTORY scripts/synthesis DESTINATION share/ouro/scripts PATTERN __pycache__ EXCLUDE)
file(CREATE_LINK ../share/ouro/scripts/synth "${PROJECT_BINARY_DIR}/ouro-synth" SYMBOLIC)
install(FILES "${PROJECT_BINARY_DIR}/ouro-synth" DESTINATION bin)
install(DIRECTORY docs DESTINATION share/doc/ouro)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/ouro)

# The SystemC library: its public headers, and every static library that it needs.
foreach(header
    ouro/network ouro/tlm_port nic/torus_network nic/nic nic/nic_observer nic/network_options fabric/channel
    fabric/bit_field fabric/fabric_observer fabric/fabric_options topology/torus topology/plan support/cycle support/errors)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES systemc/${header}.hpp DESTINATION include/ouro/systemc/${folder})
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/systemc/fabric/generated/fabric/layout.hpp" DESTINATION include/ouro/systemc/fabric)

set(libraries "")
set(pending ouro_systemc)
while(pending)
  list(POP_FRONT pending library)
  if(TARGET "${library}" AND NOT library MATCHES "::" AND NOT library IN_LIST libraries)
    list(APPEND libraries ${library})
    get_target_property(needs ${library} LINK_LIBRARIES)
    list(APPEND pending ${needs})
  endif()
endwhile()
install(TARGETS ${libraries} EXPORT Ouro ARCHIVE DESTINATION lib/ouro INCLUDES DESTINATION include/ouro/systemc)
install(EXPORT Ouro NAMESPACE Ouro:: FILE OuroTargets.cmake DESTINATION lib/cmake/Ouro)
write_basic_package_version_file(OuroConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/OuroConfig.cmake scripts/cmake/OuroDependencies.cmake
        "${PROJECT_BINARY_DIR}/OuroConfigVersion.cmake" DESTINATION lib/cmake/Ouro)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME ouro)
set(CPACK_PACKAGE_CONTACT "The Ouro authors")
set(CPACK_PACKAGE_DESCRIPTION "SystemVerilog routers with Hamiltonian multicast, simulated under traffic or MPI.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, g++, libc6-dev, libmpich-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, pkg-config, libsystemc-dev, libboost-dev, libfmt-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gtkwave, python3-venv")
include(CPack)
