// Opens a record as a subscription would, and flags what will bite.
#pragma once

#include "inspect/records.h"

namespace wirecheck::inspect {

class RsOpener {
 public:
  // The result ends at the next call. Its flags are at `offset`, where the carrier's record starts.
  RsRecord& open(std::uint64_t offset, const Carriage& carriage, Bytes record);

  // Null unless that makes it an envelope.
  const RsRecord* open_without_stray_ending(Bytes record);

 private:
  void flag(Flag::Level level, std::string_view rule, std::string text);
  void check_bare(Bytes record);
  void check_envelope(Bytes record);

  RsRecord result_;
  Buffer unwrapped_;
};

}  // namespace wirecheck::inspect
