// Writes the records that were recovered to a new, valid stream file.
#pragma once

#include <optional>
#include <string>

#include "inspect/input.h"
#include "support/pending_file.h"
#include "wirecheck/stream_file_writer.h"

namespace wirecheck::inspect {

// Every failure is a UserError. The file appears only when finish() succeeds.
class Repair {
 public:
  // Refuses a path that exists, so that it can overwrite nothing.
  Repair(const std::string& path, const Input& input)
      : path_(path), file_(path, input.get_file()) {}

  void add(const stream_file::Header& header, stream_file::Record record);

  // Returns a summary of what was written, changed and omitted.
  std::string finish();

 private:
  void start(stream_file::Header header);

  std::string path_;
  PendingFile file_;
  std::optional<stream_file::Writer> writer_;
  std::string buffer_;
  std::uint64_t latest_time_ = 0;
  std::uint64_t written_count_ = 0, changed_count_ = 0, corrupt_count_ = 0, end_marker_count_ = 0;
};

}  // namespace wirecheck::inspect
