# Checks and lowers a project's OpenACC sources as part of its build:
#   cmake -S examples/cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(heat C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(ACCIR accir REQUIRED)

add_executable(heat main.c diffuse.c)
target_include_directories(heat PRIVATE include)
target_compile_definitions(heat PRIVATE CELLS=64)

# Each file's flags come from compile_commands.json. A mistake stops the build before it compiles.
add_custom_target(check_openacc
  COMMAND ${ACCIR} check --strict -p ${CMAKE_BINARY_DIR}
  COMMENT "Checking OpenACC directives"
  VERBATIM)
add_dependencies(heat check_openacc)

# Lowers each source of `target` to NAME.mlir, and again whenever it or a header changes.
function(lower_openacc target)
  get_target_property(sources ${target} SOURCES)
  set(folders $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  set(macros $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    cmake_path(ABSOLUTE_PATH source)
    set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}.mlir)
    add_custom_command(
      OUTPUT ${module}
      COMMAND ${ACCIR} lower ${source} -o ${module} -MD -MF ${module}.d
        "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>" "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
      DEPENDS ${source}
      DEPFILE ${module}.d
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND modules ${module})
  endforeach()
  add_custom_target(${target}_mlir ALL DEPENDS ${modules})
endfunction()

lower_openacc(heat)
