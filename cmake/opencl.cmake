# The GPU back end needs only Khronos' headers. The library is loaded at run time, and the kernels are compiled then.
doline_embed_texts(doline_kernels device_sources.inc kernels/gpu/*.cl STEM)
# On its own, so that tests/gpu/cuda_driver.cpp can stand in for it.
set(opencl_driver kernels/gpu/opencl_driver.cpp)
set_property(SOURCE ${opencl_driver} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
find_path(OPENCL_INCLUDE_DIR CL/cl.h)
if(OPENCL_INCLUDE_DIR)
  set_property(SOURCE ${opencl_driver} PROPERTY COMPILE_DEFINITIONS DOLINE_OPENCL)
  target_include_directories(doline_kernels SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
else()
  message(NOTICE "doline: building without OpenCL, since CL/cl.h is missing; on Debian, install opencl-c-headers and build again")
endif()
