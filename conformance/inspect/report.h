// Where the readers send what they find.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "inspect/input.h"
#include "inspect/records.h"
#include "support/colour.h"
#include "support/progress.h"
#include "support/system.h"

namespace wirecheck::inspect {

// Prints records as they come, and counts their flags. As JSON, standard output has the records
// and nothing else.
class Report {
 public:
  // Without `records`, it shows only those that have damage.
  Report(bool json, bool records) : json_(json), shows_all_(records) {}

  void show(const RsRecord& record);
  void show(const MsgRecord& record);
  // A flag that belongs to no readable record.
  void show(const Flag& flag);
  // A record that the input does not have, but was probably meant to.
  void suggest(std::string_view heading, const RsRecord& record);
  // Counts bytes of a stream file that give no record with a valid payload.
  void add_lost_bytes(std::uint64_t count) { lost_byte_count_ += count; }
  void remark(const std::string& lines);

  // Brings the output and the progress line up to date.
  void catch_up(const Input& input, std::uint64_t offset);
  // Prints the summary, and returns whether anything was damaged.
  bool finish(const std::string& last_words);

 private:
  void show_record(const auto& record);
  void count(const Flag& flag);
  void flush();

  bool json_, shows_all_;
  Palette palette_ = json_ ? Palette() : Palette::for_stdout();
  bool on_terminal_ = system::is_terminal(stdout);
  Progress progress_;
  std::string pending_;
  std::uint64_t records_ = 0, lost_byte_count_ = 0;

  struct Tally {
    std::uint64_t count;
    Flag first;
    // How many there had been then.
    std::uint64_t records;
  };
  std::map<std::pair<Flag::Level, std::string_view>, Tally> tallies_;
};

}  // namespace wirecheck::inspect
