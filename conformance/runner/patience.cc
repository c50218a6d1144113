#include "runner/patience.h"

#include <algorithm>

namespace wirecheck {
namespace {

// In deaths, each of which costs a restart or two.
constexpr std::size_t kWeightOfHang = 5;
constexpr Seconds kUsualRestart{1};
constexpr std::size_t kMostInARow = 10;
constexpr std::size_t kMostInAll = 50;

std::bitset<256> bytes_in(const Request& request) {
  std::bitset<256> bytes;
  for (const std::string& argument : request.arguments) {
    for (const unsigned char byte : argument) bytes[byte] = true;
  }
  return bytes;
}

}  // namespace

Patience::Pattern::Pattern(const Request& request)
    : subject(request.subject()), least_size(request.size()), bytes(bytes_in(request)) {}

bool Patience::Pattern::fits(const Request& request) const {
  return request.size() >= least_size && (bytes & ~bytes_in(request)).none() &&
         (subject.empty() || subject == request.subject());
}

void Patience::Pattern::widen(const Request& request) {
  if (subject != request.subject()) subject = {};
  least_size = std::min(least_size, request.size());
  bytes &= bytes_in(request);
}

bool Patience::Pattern::is_proven() const {
  return in_a_row >= kMostInARow || in_all >= kMostInAll;
}

Treatment Patience::treatment_of(const Case& next) const {
  const Prospect prospect = foresight_ ? foresight_(next) : Prospect::reply;
  if (prospect == Prospect::not_offered) return Treatment::not_at_all;
  if (!exhaustive_) {
    const auto pattern = patterns_.find(next.request.operation);
    // An adapter that has never replied gets one try at each further operation.
    const bool hopeless = !replied_ && new_faults_ >= kMostInARow;
    if ((prospect != Prospect::reply && time_for_known_ < Seconds(0)) ||
        (pattern != patterns_.end() &&
         (hopeless || (pattern->second.is_proven() && pattern->second.fits(next.request))))) {
      return Treatment::not_at_all;
    }
  }
  if (prospect != Prospect::reply &&
      (expects_hangs() || (prospect == Prospect::hang && known_hang_seen_)))
    return Treatment::briefly;
  return prospect == Prospect::reply ? Treatment::pipelined : Treatment::alone;
}

void Patience::note(const Case& tried, Status status, bool repeated, Seconds cost) {
  const Request& request = tried.request;
  if (!ends_process(status)) {
    replied_ = true;
    const auto found = patterns_.find(request.operation);
    if (found != patterns_.end() && found->second.fits(request)) found->second.in_a_row = 0;
    return;
  }
  const bool hung = status == Status::hung;
  if (foresight_ && foresight_(tried) == (hung ? Prospect::hang : Prospect::death)) {
    known_hang_seen_ |= hung;
    time_for_known_ -= cost;
    return;
  }
  if (hung) new_hangs_ += repeated ? 2 : 1;
  Pattern& pattern = patterns_.try_emplace(request.operation, request).first->second;
  if (!pattern.fits(request)) {
    pattern.widen(request);
    pattern.in_a_row = 0;
  }
  const std::size_t weight =
      hung ? kWeightOfHang
           : std::min(kWeightOfHang, 1 + static_cast<std::size_t>(cost / kUsualRestart));
  pattern.in_a_row += weight;
  pattern.in_all += weight;
  ++new_faults_;
}

}  // namespace wirecheck
