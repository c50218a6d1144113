#include "diagnosis/captions.h"

#include <algorithm>
#include <span>

#include "support/embedded.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {

std::span<const EmbeddedFile> caption_files();

namespace {

// A number must be there whole: -1 is no part of -1000.
bool has_piece(std::string_view facts, std::string_view piece) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  for (std::size_t at = 0; (at = facts.find(piece, at)) != Bytes::npos; ++at) {
    if (!is_digit(piece.back()) || !is_digit(facts[at + piece.size()])) return true;
  }
  return false;
}

// A term is met if any of its alternatives is in the text; or, after a !, if none is.
bool is_shown(const Caption::Sign& sign, std::string_view facts) {
  return std::ranges::all_of(sign.terms, [&](std::string_view term) {
    const bool negated = term.starts_with('!');
    const auto is_there = [&](Bytes piece) { return has_piece(facts, piece); };
    return std::ranges::any_of(split(term.substr(negated ? 1 : 0), '|'), is_there) != negated;
  });
}

}  // namespace

bool Caption::admits(std::string_view facts) const {
  return std::ranges::any_of(signs, [&](const Sign& sign) { return is_shown(sign, facts); });
}

const std::vector<Caption>& all_captions() {
  static const std::vector<Caption> captions = [] {
    std::vector<Caption> read;
    for (Bytes line : split(caption_files()[0].content, '\n')) {
      if (line.starts_with('#')) continue;
      if (line.starts_with(' ')) {
        const Bytes sign = trim(line);
        std::vector<Bytes> terms = split(sign.substr(1), '&');
        std::ranges::transform(terms, terms.begin(), trim);
        read.back().signs.push_back({std::move(terms), /*names_it=*/sign[0] == '='});
      } else {
        const Bytes id = get_token(line, ':');
        read.push_back({id, trim(line.substr(1))});
      }
    }
    return read;
  }();
  return captions;
}

const Caption* find_caption(std::string_view facts) {
  // A sign that fits one part of a condition would pass over the part that is the mistake.
  const bool compound = has_piece(facts, "; compound;");
  for (const Caption& caption : all_captions()) {
    for (const Caption::Sign& sign : caption.signs) {
      if (sign.names_it && compound == std::ranges::contains(sign.terms, "compound") &&
          is_shown(sign, facts))
        return &caption;
    }
  }
  return nullptr;
}

}  // namespace wirecheck
