file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources AND TARGET ouro_nic)
  ouro_library(simulation PUBLIC ouro_nic $<TARGET_NAME_IF_EXISTS:ouro_traffic>)
endif()
