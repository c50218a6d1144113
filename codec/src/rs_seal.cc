#include <cstdint>
#include <optional>

#include "put.h"
#include "wirecheck/base64.h"
#include "wirecheck/rs.h"
#include "wirecheck/rs_layout.h"
#include "wirecheck/text.h"

namespace wirecheck::rs {
namespace {

constexpr std::size_t kMaxBlockSize = UINT32_MAX;
constexpr std::size_t kLineOverhead = Bytes(": \n").size();
constexpr std::size_t kPairOverhead = 2 * kU32Size;

bool can_stay_bare(Medium medium, const Headers& headers, Bytes payload) {
  if (!headers.empty() || announced_form(payload) != Form::bare) return false;
  return medium == Medium::file ||
         (!has_outer_whitespace(payload) && !payload.contains('\n') && is_utf8(payload));
}

// Writes an rs1 block, or gives up if that would not read back as the same headers.
bool put_lines(const Headers& headers, char* const block) {
  if (headers.empty()) return true;
  // Lines end in a space at first, so that one search of the whole block finds any stray LF.
  char* end = block;
  for (const auto& [name, value] : headers) {
    if (has_outer_whitespace(name) || has_outer_whitespace(value)) return false;
    if (name.contains(':')) return false;
    end = put(" ", put(value, put(": ", put(name, end))));
  }
  const Bytes lines(block, end);
  if (lines.contains('\n') || lines.contains('\r') || !is_utf8(lines)) {
    return false;
  }
  end = block;
  for (const auto& [name, value] : headers) {
    end += name.size() + value.size() + kLineOverhead;
    end[-1] = '\n';
  }
  return true;
}

std::optional<Error> put_pairs(const Headers& headers, char* end) {
  for (const auto& [name, value] : headers) {
    if (!is_utf8(name)) return Error{Cause::name_not_utf8, utf8_prefix_size(name)};
    end = put(name, put_u32(name.size(), end));
    end = put(value, put_u32(value.size(), end));
  }
  return std::nullopt;
}

// `reserve(size)` gives the memory to write in. The record starts where that does.
Result<Bytes> put_envelope(const Headers& headers, Bytes payload, auto reserve) {
  std::size_t content_size = 0;
  for (const auto& [name, value] : headers) content_size += name.size() + value.size();
  const std::size_t lines_size = content_size + (headers.size() * kLineOverhead);
  const std::size_t pairs_size = content_size + (headers.size() * kPairOverhead);
  constexpr Error kTooLarge{Cause::block_too_large, kMaxBlockSize};
  if (lines_size > kMaxBlockSize) return kTooLarge;

  // Behind the room for the record lies the head: the block's size, the block, and up to two bytes
  // of payload that fill a base64 group. The rest of the payload is encoded from where it lies.
  const std::size_t record_room =
      kPrefixSize + base64::encoded_size(kU32Size + pairs_size + payload.size());
  char* const record = reserve(record_room + kU32Size + pairs_size + 2);
  char* const head = record + record_room;

  const Form form = put_lines(headers, head + kU32Size) ? Form::rs1 : Form::rs2;
  if (form == Form::rs2) {
    if (pairs_size > kMaxBlockSize) return kTooLarge;
    if (const std::optional<Error> error = put_pairs(headers, head + kU32Size)) return *error;
  }
  const std::size_t block_size = form == Form::rs1 ? lines_size : pairs_size;
  const Bytes filler = payload.substr(0, 2 - (block_size % 3));
  char* const block_end = put_u32(block_size, head) + block_size;
  // Both bytes, needed or not: a copy of varying size would be mispredicted.
  put(payload.substr(0, 2), block_end);
  const char* const head_end = block_end + filler.size();

  char* end = put(prefix_of(form), record);
  end = base64::encode(Bytes(head, head_end), end);
  end = base64::encode(payload.substr(filler.size()), end);
  return Bytes(record, end);
}

}  // namespace

Result<Bytes> seal(Medium medium, const Headers& headers, Bytes payload, Buffer& out) {
  if (can_stay_bare(medium, headers, payload)) return payload;
  return put_envelope(headers, payload, [&](std::size_t size) { return out.reset(size); });
}

Result<std::string> seal(Medium medium, const Headers& headers, Bytes payload) {
  if (can_stay_bare(medium, headers, payload)) return std::string(payload);
  std::string out;
  const Result<Bytes> record = put_envelope(headers, payload, [&](std::size_t size) {
    out.resize(size);
    return out.data();
  });
  if (!record) return record.error();
  out.resize(record->size());
  return out;
}

}  // namespace wirecheck::rs
