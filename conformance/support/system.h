// What the standard library lacks. With files.cc, the only source that calls the operating system
// itself: POSIX, and where Linux can do more, that too.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wirecheck::system {

// Occupies each closed standard descriptor, so that no file or pipe is later opened under its
// number. Using the stream still fails.
void reserve_standard_descriptors();

// Writes to standard error, and ignores a failure, which could not be reported anywhere.
void print_error(std::string_view text);

// Returns the NAME=VALUE entries of the environment.
std::vector<std::string> get_environment();

bool is_terminal(std::FILE* stream);

// Returns once there is something to read, or after `most`, without going to sleep.
void await_awake(std::FILE* stream, std::chrono::microseconds most);

// These go past the stream's buffer, and on failure give nothing, null or false and set errno.

// As much as there is, once there is any. 0 at the end.
std::optional<std::size_t> read_some(std::FILE* stream, std::span<char> room);
std::optional<std::size_t> read_at(std::FILE* file, std::uint64_t position, std::span<char> room);
bool write_at(std::FILE* file, std::uint64_t position, std::span<const char> bytes);
bool sync(std::FILE* file);
// A file without a name. Unlike std::tmpfile, it follows TMPDIR.
std::FILE* open_temporary();

struct Extent {
  std::uint64_t position, size;
};
// Nothing unless it is a regular file.
std::optional<Extent> extent_of(std::FILE* file);

void close(int descriptor);
// Lets both sides work on while the other is busy. Where that cannot be had, it only costs speed.
void widen_pipe(int descriptor);

void kill_group(int leader);
// A descendant that left its process group outlives that. On Linux the first call has such orphans
// handed to this process, and the second ends them.
void adopt_orphans();
void kill_orphans();

}  // namespace wirecheck::system
