// A new file that appears under its name whole, or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace wirecheck {

// The content goes to a temporary file in the same directory, which the destructor or a terminating
// signal removes. Only one may exist at a time. Each failure is a UserError.
class PendingFile {
 public:
  // Refuses a `path` that exists. The file is no more accessible than `source`, whose data it gets.
  PendingFile(std::filesystem::path path, std::FILE* source);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  void append(std::string_view bytes);
  // Syncs the content, and gives the file its name.
  void commit();

 private:
  void check_absent() const;
  [[noreturn]] void throw_write_error() const;

  std::filesystem::path path_;
  std::string temporary_path_, interrupt_message_;
  int descriptor_ = -1;
};

}  // namespace wirecheck
