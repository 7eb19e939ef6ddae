# The library's sources, but for the kernels, as three units.

# Files with no hot loops, which compile in half the time at a lower level.
set(cold_files
    "match/" "/(solver|checkpoint|files)\\.cpp" "support/(data|limits)" "game/options"
    "cfr/(run|best_bounds|schedule|forecast|floor|joint_run)" "multiway/(run|floor)" "audit/auditor"
    "play/registry" "train/training_matches")
list(JOIN cold_files "|" is_cold)
set(is_solving "^(support|io|game|ranges|strategy|evaluate|cfr|multiway|lp|self_play)/")

file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR}/cpp/src CONFIGURE_DEPENDS cpp/src/*.cpp)
list(FILTER sources EXCLUDE REGEX "^kernels/")
foreach(source IN LISTS sources)
  if(source MATCHES ${is_cold})
    set(unit cold)
  elseif(source MATCHES ${is_solving})
    set(unit solving)
  else()
    set(unit playing)
  endif()
  list(APPEND dudo_${unit}_sources ${PROJECT_SOURCE_DIR}/cpp/src/${source})
endforeach()
# In a unit this large, GCC would use up its allowance for inlining before the hot loops are served.
set(inlining $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
dudo_join(dudo playing FILES ${dudo_playing_sources} OPTIONS ${inlining})
dudo_join(dudo solving FILES ${dudo_solving_sources} OPTIONS ${inlining})
dudo_join(dudo cold FILES ${dudo_cold_sources} OPTIONS $<$<CONFIG:Release>:-O1>)
