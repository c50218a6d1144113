// Decides how much more a fault that kills or hangs the adapter may cost.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string_view>

#include "cases/plan.h"
#include "support/clock.h"

namespace wirecheck {

// The expected result of a case, according to the known failures or to the adapter's offer.
enum class Prospect : std::uint8_t { reply, death, hang, not_offered };

enum class Treatment : std::uint8_t {
  pipelined,
  // With nothing else in flight, so that a fault needs no search for its case.
  alone,
  // Alone, and with only as much time as a reply usually takes.
  briefly,
  not_at_all,
};

class Patience {
 public:
  using Foresight = std::function<Prospect(const Case&)>;

  // When `exhaustive`, every case is sent, as writing a list of known failures needs.
  explicit Patience(Seconds timeout, Foresight foresight = {}, bool exhaustive = false)
      : time_for_known_(kTimeoutsForKnown * timeout),
        foresight_(std::move(foresight)),
        exhaustive_(exhaustive) {}

  Treatment treatment_of(const Case& next) const;
  void set_exhaustive(bool exhaustive) { exhaustive_ = exhaustive; }

  // Whether hangs are so common that no case gets the whole timeout. One can be a pause of the
  // machine.
  bool expects_hangs() const { return new_hangs_ >= 2; }
  bool has_seen_a_reply() const { return replied_; }

  // `repeated` if the fault came twice on this case. `cost` is the time that it took, with the
  // restart.
  void note(const Case& tried, Status status, bool repeated = false, Seconds cost = {});

 private:
  static constexpr int kTimeoutsForKnown = 6;

  // All that the fatal requests of one operation have in common. Only what fits is given up on.
  struct Pattern {
    explicit Pattern(const Request& request);
    bool fits(const Request& request) const;
    void widen(const Request& request);
    bool is_proven() const;

    // Empty if they differ in it.
    std::string_view subject;
    std::size_t least_size;
    std::bitset<256> bytes;
    // The weight of all its faults, and of those since it last mispredicted.
    std::size_t in_all = 0, in_a_row = 0;
  };

  Seconds time_for_known_;
  Foresight foresight_;
  bool exhaustive_;
  bool known_hang_seen_ = false, replied_ = false;
  std::size_t new_hangs_ = 0, new_faults_ = 0;
  std::map<const Operation*, Pattern> patterns_;
};

}  // namespace wirecheck
