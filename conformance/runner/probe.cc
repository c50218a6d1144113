#include "runner/probe.h"

#include <algorithm>

namespace wirecheck {

std::vector<Reply> ask_all(Adapter& adapter, std::span<const Request> requests, Wait wait) {
  adapter.start();
  std::size_t bytes = 0;
  for (const Request& request : requests) {
    adapter.send(request);
    bytes += request.size();
  }
  adapter.flush();
  const Seconds least = Seconds(wait == Wait::briefly ? 0.1 : 2) + adapter.start_up_time() +
                        (4 * adapter.latency()) + (Seconds(2e-6) * bytes);
  const Seconds timeout = wait == Wait::in_full ? adapter.timeout_for(bytes)
                                                : std::min(adapter.timeout_for(bytes), least);
  std::vector<Reply> replies;
  for (const Request& request : requests) {
    if (ends_process(replies.emplace_back(adapter.receive(*request.operation, timeout)).status))
      break;
  }
  return replies;
}

std::vector<Observation> Probe::observe(std::span<const Request> requests, Wait wait) {
  std::vector<Observation> seen;
  for (Reply& reply : ask_all(adapter_, requests, wait)) {
    const Verdict verdict = judge(requests[seen.size()], reply, policy_);
    seen.push_back({std::move(reply), verdict, requests[seen.size()].operation});
  }
  return seen;
}

}  // namespace wirecheck
