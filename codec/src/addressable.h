// A prebuilt simdutf is not instrumented, so AddressSanitizer sees no overrun inside it. Each range
// handed to it is checked here instead, at the call.
#pragma once

#include <cstddef>

#if defined(__SANITIZE_ADDRESS__)
#define WIRECHECK_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WIRECHECK_ASAN
#endif
#endif

#ifdef WIRECHECK_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace wirecheck {

inline void check_addressable([[maybe_unused]] const char* data,
                              [[maybe_unused]] std::size_t size) {
#ifdef WIRECHECK_ASAN
  // Reading the first bad byte gets the sanitizer's usual report.
  if (void* bad = __asan_region_is_poisoned(const_cast<char*>(data), size)) {
    [[maybe_unused]] const char byte = *static_cast<volatile char*>(bad);
  }
#endif
}

}  // namespace wirecheck
