# Defines surefoot_bullet from Bullet's source folder, as a static library in double precision.
include(sources/ThirdParty)
surefoot_check_source(SUREFOOT_BULLET_SOURCE src/btBulletCollisionAll.cpp)
set(bullet "${SUREFOOT_BULLET_SOURCE}/src")

# Each of Bullet's libraries has a file that includes all its sources. We compile a copy without the parts that
# surefoot never calls, which are most of the compile time.
foreach(library btLinearMathAll btBulletCollisionAll)
  file(STRINGS "${bullet}/${library}.cpp" includes REGEX "^#include")
  list(FILTER includes EXCLUDE REGEX "/Gimpact/|Mt\\.cpp")
  list(JOIN includes "\n" text)
  file(CONFIGURE OUTPUT "bullet/${library}.cpp" CONTENT "${text}\n")
  list(APPEND bullet_sources "${PROJECT_BINARY_DIR}/bullet/${library}.cpp")
endforeach()

surefoot_add_third_party(surefoot_bullet STATIC ${bullet_sources})
target_include_directories(surefoot_bullet SYSTEM PUBLIC "${bullet}")
target_compile_definitions(surefoot_bullet PUBLIC BT_USE_DOUBLE_PRECISION)
