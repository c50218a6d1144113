// Names for well-known mistakes, kept as data in captions.txt. Its head has the syntax.
#pragma once

#include <string_view>
#include <vector>

namespace wirecheck {

struct Caption {
  struct Sign {
    // All must be met.
    std::vector<std::string_view> terms;
    // False for what the mistake does too, but which is no proof of it.
    bool names_it;
  };

  // Whether the mistake would explain what was measured.
  bool admits(std::string_view facts) const;

  std::string_view id, text;
  std::vector<Sign> signs;
};

// An earlier one outranks a later one.
const std::vector<Caption>& all_captions();

// `facts` is "when ...; effect ...; rule ...". Null if none fits.
const Caption* find_caption(std::string_view facts);

}  // namespace wirecheck
