#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include "support/system.h"

namespace wirecheck {

// Colours text for a terminal, or leaves it as it is.
struct Palette {
  bool enabled = false;

  static Palette for_stdout() {
    const char* const no_color = std::getenv("NO_COLOR");
    return {system::is_terminal(stdout) && (no_color == nullptr || *no_color == '\0')};
  }

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string dim(std::string_view text) const { return paint("2", text); }
  std::string red(std::string_view text) const { return paint("1;31", text); }
  std::string green(std::string_view text) const { return paint("1;32", text); }
  std::string yellow(std::string_view text) const { return paint("1;33", text); }

  std::string paint(const std::string& code, std::string_view text) const {
    return enabled ? "\x1b[" + code + "m" + std::string(text) + "\x1b[0m" : std::string(text);
  }
};

}  // namespace wirecheck
