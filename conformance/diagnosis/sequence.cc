#include "diagnosis/sequence.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/content.h"
#include "core/shrink.h"
#include "diagnosis/condition.h"
#include "diagnosis/record.h"
#include "support/characters.h"
#include "support/escape.h"

namespace wirecheck {
namespace {

using Requests = std::vector<Request>;

class Search {
 public:
  Search(const Observation& failure, Laboratory& laboratory)
      : failure_(failure), laboratory_(laboratory) {}

  std::optional<Sequence> run(const Plan& plan, std::size_t position, History history) {
    const std::size_t available = std::min(position - history.begin, kMostCasesKept);
    Requests window = {plan.at(position).request};
    std::size_t too_few = 0;
    for (std::size_t reach = 1, start = position;; reach *= 8) {
      Requests earlier;
      const std::size_t end = std::exchange(start, position - std::min(reach, available));
      for (Case& one : plan.get_cases({start, end})) earlier.push_back(std::move(one.request));
      window.insert(window.begin(), earlier.begin(), earlier.end());
      if (fails(window)) break;
      if (reach >= available) return find_later_culprit(plan, position, history, std::move(window));
      too_few = window.size();
    }
    best_.requests = std::move(window);
    drop_requests(too_few);
    if (best_.requests.size() <= 4) {
      shrink_requests();
      if (can_go_on()) describe();
    } else if (can_go_on()) {
      describe_distance();
    }
    return std::move(best_);
  }

 private:
  // Each try starts a process, so they are counted.
  bool can_go_on() const { return laboratory_.has_time() && tries_ < 150 && sent_ < 1'500'000; }

  bool fails(const Requests& requests) {
    ++tries_;
    sent_ += requests.size();
    const Answer answer = laboratory_.replay(requests);
    return fails_like(answer, failure_) && (best_.seen = *answer, true);
  }

  bool adopt(Requests requests) {
    if (!can_go_on() || !fails(requests)) return false;
    best_.requests = std::move(requests);
    return true;
  }

  // A process that buffers its replies may have ended on a later case than the one that was blamed.
  std::optional<Sequence> find_later_culprit(const Plan& plan, std::size_t position,
                                             History history, Requests window) {
    for (const Case& later : plan.get_cases({position + 1, std::min(history.end, position + 8)})) {
      window.push_back(later.request);
      if (fails(window)) {
        return Search(failure_, laboratory_)
            .run(plan, later.position, {history.begin, later.position + 1});
      }
    }
    return std::nullopt;
  }

  void drop_requests(std::size_t too_few) {
    const Request victim = best_.requests.back();
    const auto adopt_earlier = [&](Requests earlier) {
      earlier.push_back(victim);
      return adopt(std::move(earlier));
    };
    // Most state is kept for each operation, and a repeat of the case is the likeliest cause.
    Requests own(best_.requests.begin(), best_.requests.end() - 1);
    if (std::erase_if(own, [&](const Request& one) { return one.operation != victim.operation; }) >
            0 &&
        adopt_earlier(own))
      too_few = 0;
    if (const auto same = std::ranges::find(best_.requests, victim);
        same + 1 != best_.requests.end() && adopt({same, best_.requests.end()})) {
      too_few = best_.requests.size() - 1;
    }
    // The shortest end of the history starts with a request that is needed, and often the only one.
    while (too_few + 1 < best_.requests.size() && can_go_on()) {
      const std::size_t size = (too_few + best_.requests.size()) / 2;
      if (!adopt({best_.requests.end() - size, best_.requests.end()})) too_few = size;
    }
    if (best_.requests.size() <= 2 || adopt_earlier({best_.requests[0]})) return;
    // If it takes them all but the second, it is their number that matters.
    Requests earlier(best_.requests.begin(), best_.requests.end() - 1);
    earlier.erase(earlier.begin() + 1);
    if (best_.requests.size() > 64 && !adopt_earlier(earlier)) return;
    earlier.assign(best_.requests.begin(), best_.requests.end() - 1);
    remove_runs(earlier, 1, 1, adopt_earlier);
  }

  // Twins collide only as long as they change together.
  void shrink_twins() {
    Request twin = best_.requests.back();
    if (best_.requests.size() != 2 || best_.requests[0].operation != twin.operation) return;
    if (best_.requests[0] == twin) {
      const std::size_t most = tries_ + 40;
      shrink(twin, laboratory_.deadline(),
             [&](const Request& smaller) { return tries_ < most && adopt({smaller, smaller}); });
      return;
    }
    Content one(best_.requests[0]), other(twin);
    for (std::size_t i = 0; i < std::min({one.values.size(), other.values.size(), std::size_t{8}});
         ++i) {
      if (one.field_at(i).is_token() || other.field_at(i).is_token()) continue;
      const Contrast parts = contrast(one.values[i], other.values[i]);
      const std::string own(parts.different), others(parts.instead);
      const Requests bare = {one.with(i, own), other.with(i, others)};
      if (bare == best_.requests || find_flaw(bare[0]) || find_flaw(bare[1]) || !adopt(bare))
        continue;
      one.values[i] = own;
      other.values[i] = others;
    }
  }

  void shrink_requests() {
    shrink_twins();
    for (std::size_t i = best_.requests.size(); i-- > 0;) {
      const std::size_t most = tries_ + 40;
      Request request = best_.requests[i];
      shrink(request, laboratory_.deadline(), [&](const Request& smaller) {
        Requests edited = best_.requests;
        edited[i] = smaller;
        return tries_ < most && adopt(std::move(edited));
      });
    }
  }

  // "OPERATION", and each value that the failure needs there.
  std::string describe_request(std::size_t index) {
    const Content content(best_.requests[index]);
    std::vector<std::string> needs;
    for (std::size_t i = 0; i < std::min<std::size_t>(content.values.size(), 10); ++i) {
      const Field& field = content.field_at(i);
      const std::string& value = content.values[i];
      const bool word = field.type == Type::word;
      Requests edited = best_.requests;
      edited[index] = content.with(i, word && value == field.words[0] ? std::string(field.words[1])
                                                                      : content.shape.plain_at(i));
      if (field.name.empty() || edited == best_.requests || find_flaw(edited[index]) ||
          fails_like(laboratory_.replay(edited), failure_))
        continue;
      needs.push_back(fmt::format("{} {}", field.name,
                                  field.is_token() && value.size() <= 24 ? printable(value)
                                  : value.size() > 24 ? "of " + counted(value.size(), "byte")
                                                      : quote(value)));
    }
    return std::string(content.operation->name) +
           (needs.empty() ? "" : " with " + listed(needs, "and"));
  }

  // What the first request and the last must differ in, if the same one twice passes.
  std::string describe_difference() {
    const Request &first = best_.requests[0], &last = best_.requests.back();
    if (first.operation != last.operation || first == last ||
        fails_like(laboratory_.replay(Requests{last, last}), failure_))
      return "";
    const View one(first), other(last);
    // Only the parts inside an encoding: the sizes of the others are in plain view.
    const auto whole = std::ranges::find(one.items, true, &View::Item::derived);
    for (auto item = whole; item != one.items.end(); ++item) {
      const auto twin = std::ranges::find(other.items, item->label, &View::Item::label);
      if (item != whole && twin != other.items.end() && twin->size != item->size)
        return fmt::format(" (here, with another {} size)", item->label);
    }
    return "";
  }

  void describe() {
    std::vector<std::string> earlier;
    for (std::size_t i = 0; i + 1 < best_.requests.size(); ++i)
      earlier.push_back(describe_request(i));
    best_.when = fmt::format("{}, after an earlier {}{}", describe_request(earlier.size()),
                             listed(earlier, "and"), describe_difference());
  }

  void describe_distance() {
    const Requests& requests = best_.requests;
    best_.when = fmt::format(
        "{}, {} after {}", requests.back().operation->name, counted(requests.size() - 1, "request"),
        requests[0] == requests.back() ? "the same one"
                                       : fmt::format("an earlier {}", requests[0].operation->name));
  }

  const Observation& failure_;
  Laboratory& laboratory_;
  Sequence best_;
  std::size_t tries_ = 0, sent_ = 0;
};

}  // namespace

std::optional<Sequence> find_sequence(const Plan& plan, std::size_t position, History history,
                                      const Observation& failure, Laboratory& laboratory) {
  return Search(failure, laboratory).run(plan, position, history);
}

}  // namespace wirecheck
