# A project that uses doline: an installed one, or with -DDOLINE_GIT=URL its cave part alone, built from that repository.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(DOLINE_GIT)
  include(FetchContent)
  set(DOLINE_FILES OFF)
  FetchContent_Declare(doline GIT_REPOSITORY ${DOLINE_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(doline)
else()
  find_package(doline REQUIRED COMPONENTS cave evolve io)
  add_executable(breed breed.cpp)
  target_link_libraries(breed PRIVATE doline::evolve doline::io)
endif()

add_executable(level level.cpp)
target_link_libraries(level PRIVATE doline::cave)
