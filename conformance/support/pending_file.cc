#include "support/pending_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "support/escape.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

// For the signal handler. Null unless a file is pending.
std::atomic<const std::string*> pending_path, pending_message;

void remove_pending_file(int signal) {
  if (const std::string* const path = pending_path) {
    unlink(path->c_str());
    const std::string& message = *pending_message;
    [[maybe_unused]] const auto count = write(STDERR_FILENO, message.data(), message.size());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path path, std::FILE* source)
    : path_(std::move(path)),
      temporary_path_(path_.parent_path() / "wirecheck-partial-XXXXXX"),
      interrupt_message_(fmt::format("wirecheck: interrupted, so {} was not written\n",
                                     printable(path_.string()))) {
  check_absent();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, remove_pending_file) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // Exceeding `ulimit -f` then fails the write.
  std::signal(SIGXFSZ, SIG_IGN);
  descriptor_ = mkstemp(temporary_path_.data());
  if (descriptor_ < 0) throw_write_error();
  pending_message = &interrupt_message_;
  pending_path = &temporary_path_;

  // If any of this fails, the file keeps mkstemp's mode of 0600.
  const mode_t mask = umask(0);
  umask(mask);
  if (struct stat status{};
      fstat(fileno(source), &status) == 0 && fchown(descriptor_, -1, status.st_gid) == 0)
    fchmod(descriptor_, (status.st_mode | S_IWUSR) & 0666 & ~mask);
}

PendingFile::~PendingFile() {
  if (pending_path != nullptr) unlink(temporary_path_.c_str());
  pending_path = nullptr;
  close(descriptor_);
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) throw_write_error();
    bytes.remove_prefix(count);
  }
}

void PendingFile::commit() {
  if (fsync(descriptor_) != 0) throw_write_error();
  check_absent();
  if (rename(temporary_path_.c_str(), path_.c_str()) != 0) throw_write_error();
  pending_path = nullptr;
}

void PendingFile::check_absent() const {
  if (std::error_code error; exists(symlink_status(path_, error)))
    throw UserError(printable(path_.string()) + " exists already, and is never overwritten");
}

void PendingFile::throw_write_error() const {
  throw UserError(
      fmt::format("cannot write {}: {}", printable(path_.string()), std::strerror(errno)));
}

}  // namespace wirecheck
