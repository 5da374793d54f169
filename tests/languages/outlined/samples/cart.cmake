include(GNUInstallDirs)

option(SHOP_TESTS "Build the tests" ON)

# a remark
function(shop_library name)
  add_library(${name} ${ARGN})
  target_compile_definitions(${name} PRIVATE LIMIT=41)
endfunction()

macro(_shop_log text)
  message(STATUS "shop:  ${text}")
endmacro()
