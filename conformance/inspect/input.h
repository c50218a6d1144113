// A file or standard input, read in bounded memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "wirecheck/source.h"

namespace wirecheck::inspect {

// The most that is held at once: one line, record or message.
inline constexpr std::uint64_t kLargestItem = 256 << 20;

// A pipe cannot be read twice, so what a reader has not released is kept: a few MiB in memory, and
// the rest in a temporary file. Every failure is a UserError.
class Input : public Source {
 public:
  // "-" is standard input.
  explicit Input(const std::string& path);

  Bytes read(std::uint64_t offset) override;
  void release(std::uint64_t offset) override { released_ = offset; }

  // Refuses a line, record or message of `size` bytes at `offset`, if that is over the limit.
  void check_size(std::uint64_t offset, std::uint64_t size) const;

  // At most `size` bytes from `offset`, within that limit.
  std::string copy(std::uint64_t offset, std::uint64_t size = UINT64_MAX);

  // Safe to print.
  const std::string& name() const { return name_; }
  std::FILE* get_file() const { return file_.get(); }
  // Unknown for a pipe.
  std::optional<std::uint64_t> size() const { return size_; }

  // Told the offset before each read from the system, which may wait for a live pipe.
  std::function<void(std::uint64_t)> before_waiting = [](std::uint64_t) {};

 private:
  struct Window {
    std::uint64_t start = 0;
    std::string bytes;

    std::uint64_t end() const { return start + bytes.size(); }
    // Empty if `offset` is outside.
    Bytes from(std::uint64_t offset) const;
  };
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  Bytes read_stored(const File& file, std::uint64_t position, std::uint64_t offset,
                    std::uint64_t most);
  void receive();
  void spill();

  std::string name_;
  File file_;
  std::optional<std::uint64_t> size_;
  // Where a seekable standard input stood at the start.
  std::uint64_t origin_ = 0;
  Window stored_;

  // The spool holds the bytes from spool_start_ up to received_.start.
  File spool_{nullptr, std::fclose};
  std::uint64_t spool_start_ = 0;
  Window received_;
  std::uint64_t released_ = 0;
  bool ended_ = false;
};

}  // namespace wirecheck::inspect
