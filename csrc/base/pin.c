#include "base/pin.h"

#if defined(_WIN32)

#include <windows.h>

void sf_pin_module(void) {
  static const WCHAR ADDRESS_IN_MODULE[1] = {0};
  HMODULE module;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     ADDRESS_IN_MODULE, &module);
}

#elif defined(__APPLE__)

#include <dlfcn.h>

/* The module is opened once more, and never closed. */
void sf_pin_module(void) {
  static const char ADDRESS_IN_MODULE[1] = {0};
  Dl_info module;
  if (dladdr(ADDRESS_IN_MODULE, &module) != 0) {
    dlopen(module.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
  }
}

#else

/* The linker has marked the module with `-z nodelete`. */
void sf_pin_module(void) {}

#endif
