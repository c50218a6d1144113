#include "inspect/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/escape.h"
#include "support/system.h"
#include "support/user_error.h"

namespace wirecheck::inspect {
namespace {

constexpr std::size_t kFileChunk = 256 << 10;
// Recovering from damage looks at a few bytes in many places.
constexpr std::size_t kChunkAfterJump = 4 << 10;
constexpr std::size_t kPipeChunk = 64 << 10;
constexpr std::size_t kMostInMemory = 4 << 20;

[[noreturn]] void fail(std::string_view verb, std::string_view name) {
  throw UserError(fmt::format("cannot {} {}: {}", verb, name, std::strerror(errno)));
}

int leave_open(std::FILE* /*stream*/) { return 0; }

}  // namespace

Input::Input(const std::string& path)
    : name_(path == "-" ? "standard input" : printable(path)),
      file_(path == "-" ? File(stdin, leave_open)
                        : File(std::fopen(path.c_str(), "rb"), std::fclose)) {
  if (!file_) fail("read", name_);
  if (const std::optional<system::Extent> extent = system::extent_of(file_.get())) {
    origin_ = extent->position;
    size_ = extent->size - origin_;
  }
}

Bytes Input::Window::from(std::uint64_t offset) const {
  return offset >= start && offset < end() ? Bytes(bytes).substr(offset - start) : Bytes();
}

Bytes Input::read(std::uint64_t offset) {
  if (const Bytes bytes = stored_.from(offset); !bytes.empty()) return bytes;
  if (size_) return read_stored(file_, origin_ + offset, offset, kFileChunk);
  if (offset < received_.start) {
    return read_stored(spool_, offset - spool_start_, offset, received_.start - offset);
  }
  while (offset >= received_.end() && !ended_) receive();
  return received_.from(offset);
}

void Input::check_size(std::uint64_t offset, std::uint64_t size) const {
  if (size <= kLargestItem) return;
  throw UserError(fmt::format(
      "{}: what starts at byte {} is over the limit of {} MiB for one line, record or message",
      name_, offset, kLargestItem >> 20));
}

std::string Input::copy(std::uint64_t offset, std::uint64_t size) {
  std::string bytes;
  each_piece(offset, size, [&](Bytes piece) {
    check_size(offset, bytes.size() + piece.size());
    bytes += piece;
  });
  return bytes;
}

Bytes Input::read_stored(const File& file, std::uint64_t position, std::uint64_t offset,
                         std::uint64_t most) {
  before_waiting(offset);
  std::string& bytes = stored_.bytes;
  const bool continues = offset == stored_.end();
  // A reader goes back to the start of its record, which would otherwise count as a jump.
  const std::size_t unreleased = stored_.from(released_).size();
  const std::size_t kept = continues && unreleased <= kFileChunk ? unreleased : 0;
  const auto wanted = std::min<std::uint64_t>(most, continues ? kFileChunk : kChunkAfterJump);
  bytes.erase(0, bytes.size() - kept);
  bytes.resize(kept + wanted);
  const auto count = system::read_at(file.get(), position, std::span(bytes).subspan(kept));
  if (!count) fail("read", name_);
  stored_.start = offset - kept;
  bytes.resize(kept + *count);
  return stored_.from(offset);
}

void Input::receive() {
  std::string& bytes = received_.bytes;
  if (released_ >= received_.start) {
    const std::uint64_t start = std::min(released_, received_.end());
    bytes.erase(0, start - received_.start);
    spool_start_ = received_.start = start;
  }
  if (bytes.size() >= kMostInMemory) spill();

  before_waiting(received_.end());
  char chunk[kPipeChunk];
  const auto count = system::read_some(file_.get(), chunk);
  if (!count) fail("read", name_);
  bytes.append(chunk, *count);
  ended_ = *count == 0;
}

void Input::spill() {
  if (!spool_) spool_.reset(system::open_temporary());
  if (!spool_ || !system::write_at(spool_.get(), received_.start - spool_start_, received_.bytes))
    fail("write", "a temporary file in TMPDIR");
  received_.start = received_.end();
  received_.bytes.clear();
}

}  // namespace wirecheck::inspect
