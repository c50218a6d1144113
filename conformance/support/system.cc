#include "support/system.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>
#include <thread>

#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char** environ;

namespace wirecheck::system {
namespace {

std::optional<std::size_t> count_or_nothing(ssize_t count) {
  return count < 0 ? std::nullopt : std::optional<std::size_t>(count);
}

}  // namespace

void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free number.
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void print_error(std::string_view text) {
  const auto previous_handler = std::signal(SIGPIPE, SIG_IGN);
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::signal(SIGPIPE, previous_handler);
}

std::vector<std::string> get_environment() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  return entries;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void await_awake(std::FILE* stream, std::chrono::microseconds most) {
  const auto end = std::chrono::steady_clock::now() + most;
  pollfd input{fileno(stream), POLLIN, 0};
  while (std::chrono::steady_clock::now() < end && poll(&input, 1, 0) == 0)
    std::this_thread::yield();
}

std::optional<std::size_t> read_some(std::FILE* stream, std::span<char> room) {
  return count_or_nothing(read(fileno(stream), room.data(), room.size()));
}

std::optional<std::size_t> read_at(std::FILE* file, std::uint64_t position, std::span<char> room) {
  return count_or_nothing(pread(fileno(file), room.data(), room.size(), position));
}

bool write_at(std::FILE* file, std::uint64_t position, std::span<const char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = pwrite(fileno(file), bytes.data(), bytes.size(), position);
    if (count < 0) return false;
    bytes = bytes.subspan(count);
    position += count;
  }
  return true;
}

bool sync(std::FILE* file) { return fsync(fileno(file)) == 0; }

std::FILE* open_temporary() {
  std::string path = std::filesystem::temp_directory_path() / "wirecheck.XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return fdopen(descriptor, "w+b");
}

std::optional<Extent> extent_of(std::FILE* file) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Extent{static_cast<std::uint64_t>(lseek(fileno(file), 0, SEEK_CUR)),
                static_cast<std::uint64_t>(status.st_size)};
}

void close(int descriptor) { ::close(descriptor); }

void kill_group(int leader) { kill(-leader, SIGKILL); }

#ifdef __linux__

namespace {

std::set<pid_t> own_children() {
  std::ifstream list("/proc/self/task/" + std::to_string(getpid()) + "/children");
  return {std::istream_iterator<pid_t>(list), {}};
}

// Those that came with this process, such as the reader that a shell starts for >(...).
const std::set<pid_t>& inherited_children() {
  static const std::set<pid_t> children = own_children();
  return children;
}

}  // namespace

void widen_pipe(int descriptor) { fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); }

void adopt_orphans() {
  inherited_children();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void kill_orphans() {
  for (bool found = true; found;) {
    found = false;
    for (const pid_t child : own_children()) {
      if (inherited_children().contains(child) || kill(child, SIGKILL) != 0) continue;
      waitpid(child, nullptr, 0);
      found = true;
    }
  }
}

#else

void widen_pipe(int /*descriptor*/) {}
void adopt_orphans() {}
void kill_orphans() {}

#endif

}  // namespace wirecheck::system
