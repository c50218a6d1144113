// What a written record says, apart from the order of its headers. The record can be wrong in any
// way, and its writer may still shuffle them.
#include <simdutf.h>

#include <algorithm>
#include <cctype>

#include "formats/rs/entries.h"
#include "formats/rs/rs.h"
#include "support/split.h"

namespace wirecheck::rs {
namespace {

// Either alphabet, with any padding, in any number of pieces, among any other bytes.
std::string decode_leniently(Bytes text) {
  std::string content(text.size(), '\0');
  std::size_t size = 0;
  for (const Bytes piece : split(text, '=')) {
    const simdutf::result result =
        simdutf::base64_to_binary(piece.data(), piece.size(), content.data() + size,
                                  simdutf::base64_default_or_url_accept_garbage);
    if (result.error == simdutf::SUCCESS) size += result.count;
  }
  content.resize(size);
  return content;
}

// Where entries cannot be told apart, no byte's place can be relied on.
Values unordered_pieces(Form form, Bytes block) {
  Bytes rest = block;
  Values pieces;
  for (const Bytes entry : get_raw_entries(form, rest)) {
    pieces.emplace_back(form == Form::rs1 ? entry.substr(0, entry.find('\n')) : entry);
  }
  if (!rest.empty()) std::ranges::sort((pieces = {std::string(block)}).front());
  std::ranges::sort(pieces);
  return pieces;
}

}  // namespace

Values meaning_of_sealed(const Values& arguments, const Values& results) {
  const SealArguments given(arguments);
  const Bytes record = results[0];
  const Form form = announced_form(record);
  if (form == Form::bare || given.pairs.size() <= 2) return results;
  const std::string content = decode_leniently(record.substr(kPrefixSize));
  if (content.size() < kU32Size) return results;

  // The block's size may be the very fault, so the payload is the better sign of where it ends.
  Bytes block = Bytes(content).substr(kU32Size);
  if (Bytes rest = content; block.ends_with(given.payload)) {
    block.remove_suffix(given.payload.size());
  } else {
    block = get_sized(rest).value_or(block);
  }
  std::string spelling(record);
  std::erase_if(spelling, [](unsigned char byte) {
    return std::isalnum(byte) != 0 || Bytes("+/-_").contains(byte);
  });
  Values meaning = unordered_pieces(form, block);
  meaning.insert(meaning.end(),
                 {std::string(prefix_of(form)) + spelling, std::to_string(record.size()),
                  content.substr(0, kU32Size), content.substr(kU32Size + block.size())});
  return meaning;
}

}  // namespace wirecheck::rs
