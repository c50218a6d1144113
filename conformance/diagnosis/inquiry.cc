#include "diagnosis/inquiry.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/shrink.h"
#include "diagnosis/statement.h"
#include "support/characters.h"
#include "support/progress.h"

namespace wirecheck {
namespace {

// These count work and not time, so that a busy machine comes to the same result.
constexpr std::size_t kMostTrails = 80;
constexpr std::size_t kMostTrailsFromABucket = 6;
constexpr std::size_t kMostTestedForATrail = 2000;
// Of the failures that have what sets a trail off, but not as its condition says.
constexpr std::size_t kMostTestedLoosely = 10'000;
constexpr std::size_t kMostBytesTested = 16 << 20;

std::size_t size_of(const View& view) {
  std::size_t size = 0;
  // A long value makes a better example than many short ones.
  for (const View::Item& item : view.items) size += item.derived ? 0 : item.size + 40;
  return size;
}

// A flaw that mostly does no harm is not what sets the mistake off, and many mistakes would fit it.
bool is_pinned_down(const Lead& lead) {
  const std::vector<Trait>& traits = lead.clauses[0].traits;
  return lead.share > 0.25 || (!traits.empty() && traits[0].kind < Trait::Kind::flaw);
}

// All that a caption can hang on.
std::string facts_of(const Lead& lead) {
  const std::vector<Statement> statements = statements_of({lead.clauses[0]});
  return fmt::format("when {}; {}; {}; effect {}: {}; rule {};", statements[0].text,
                     lead.clauses[0].is_compound() ? "compound" : "simple",
                     lead.share > 0.9 ? "always" : "sometimes", lead.effects[0].label,
                     common_phrase(lead.effects), Bytes(lead.seen.verdict.broken_rule));
}

}  // namespace

Inquiry::Inquiry(const Plan& plan, const Record& record, Laboratory& laboratory, Evidence& evidence)
    : plan_(plan),
      record_(record),
      laboratory_(laboratory),
      evidence_(evidence),
      owners_(record.failures.size()) {
  // Shrinking a regression must not end at a failure that the list has already.
  for (const bool listed : {true, false}) follow_all(listed);
  share_out_the_rest();
  for (Trail& trail : trails_) {
    Lead& lead = trail.lead;
    lead.kinds = {Effect(lead.example, lead.seen).kind};
    for (const Effect& effect : lead.effects_elsewhere) lead.kinds.insert(effect.kind);
  }
}

Request Inquiry::request_of(const Suspect& suspect) const {
  return suspect.remainder ? *suspect.remainder : plan_.at(suspect.sample->position).request;
}

void Inquiry::own(const Record::Failure& failure, std::size_t trail) {
  owners_[index_of(failure)] = trail;
  ++trails_[trail].cases;
}

void Inquiry::follow_all(bool listed) {
  suspects_.clear();
  std::set<const Operation*> operations;
  const auto is_wanted = [&](const Bucket& bucket) {
    // A skipped reply shows only in a pipeline.
    return (bucket.key.standing == Standing::listed) == listed && bucket.key.answered &&
           bucket.key.fault.status != Status::skipped;
  };
  for (const Bucket& bucket : record_.buckets) {
    if (is_wanted(bucket)) operations.insert(bucket.key.operation);
  }
  for (const Operation* operation : operations) {
    if (!laboratory_.has_time()) return;
    for (const Evidence::Sample& sample : evidence_.of(operation)) {
      if (sample.failure != nullptr && is_wanted(record_.buckets[sample.failure->bucket]))
        suspects_.push_back({&sample});
    }
  }
  std::ranges::stable_sort(suspects_, {}, [&](const Suspect& one) {
    // The worst harm is to head a finding, and the plainest input shows a condition best.
    const Evidence::Sample& sample = *one.sample;
    return std::tuple(bucket_of(one).key.fault.harm, bucket_of(one).key.standing,
                      !sample.view.flaw.empty(), sample.failure->vector == nullptr,
                      size_of(sample.view));
  });
  look_for_state();
  if (!has_state_) make_regular();

  Progress progress;
  const std::size_t most = trails_.size() + kMostTrails;
  while (trails_.size() < most && laboratory_.has_time()) {
    std::erase_if(suspects_, [&](const Suspect& one) {
      return owners_[index_of(*one.sample->failure)].has_value();
    });
    const auto first_with_fewer = [&](std::size_t trails) {
      return std::ranges::find_if(suspects_, [&](const Suspect& one) {
        return trails_from_[one.sample->failure->bucket] < trails;
      });
    };
    // One sprawling mistake must not use up the turns of the others.
    auto next = first_with_fewer(2);
    if (next == suspects_.end()) next = first_with_fewer(kMostTrailsFromABucket);
    if (next == suspects_.end()) break;
    progress.update([&] { return fmt::format("explaining: {} failures left", suspects_.size()); });
    ++trails_from_[next->sample->failure->bucket];
    follow(*next);
  }
}

// Some failures of each bucket again, in a fresh process and the other way round.
void Inquiry::look_for_state() {
  std::map<std::size_t, std::size_t> taken;
  std::vector<const Suspect*> sample;
  std::vector<Request> requests;
  for (const Suspect& suspect : suspects_) {
    if (ends_process(bucket_of(suspect).key.fault.status) || suspect.sample->view.abridged ||
        ++taken[suspect.sample->failure->bucket] > 20)
      continue;
    sample.insert(sample.begin(), &suspect);
    requests.insert(requests.begin(), request_of(suspect));
  }
  has_state_ = requests.empty();
  if (requests.empty() || !laboratory_.has_time()) return;
  laboratory_.begin(Status::ok);
  has_state_ = !fails_like(laboratory_.replay({requests.data(), 1}), bucket_of(*sample[0]).seen);
  for (std::size_t i = 0; const Answer& answer : laboratory_.ask(requests)) {
    has_state_ |= answer && !fails_like(answer, bucket_of(*sample[i]).seen);
    ++i;
  }
}

// An irregularity that a failure does not need would only hide what it does need.
void Inquiry::make_regular() {
  std::vector<Suspect*> irregular;
  std::vector<Request> requests;
  for (Suspect& suspect : suspects_) {
    const Bucket::Key& key = bucket_of(suspect).key;
    if (suspect.sample->view.flaw.empty() || key.operation->encoding() == nullptr ||
        ends_process(key.fault.status) || key.standing == Standing::changed ||
        requests.size() == kMostTestedLoosely)
      continue;
    Request request = request_of(suspect);
    std::optional<std::string> regular =
        key.operation->encoding()->take_apart(request.arguments.back()).regular;
    if (!regular) continue;
    request.arguments.back() = std::move(*regular);
    irregular.push_back(&suspect);
    requests.push_back(std::move(request));
  }
  for (std::size_t i = 0; const Answer& answer : laboratory_.ask(requests)) {
    if (fails_like(answer, bucket_of(*irregular[i]).seen))
      irregular[i]->remainder = std::move(requests[i]);
    ++i;
  }
}

void Inquiry::follow(Suspect& suspect) {
  const Record::Failure& origin = *suspect.sample->failure;
  const Bucket& bucket = bucket_of(suspect);
  const bool listed = bucket.key.standing == Standing::listed;
  Request request = request_of(suspect);
  laboratory_.begin(bucket.key.fault.status);
  const Answer first = has_state_ ? laboratory_.replay({&request, 1}) : laboratory_.ask(request);
  if (!laboratory_.has_time()) return;
  if (!first || !first->verdict.failed() ||
      (!suspect.remainder && !fails_like(first, bucket.seen))) {
    // Leaking state breaks whichever rule comes next, so the earliest failure stands for them all.
    has_state_ = true;
    const auto earliest =
        std::ranges::find(record_.failures, origin.bucket, &Record::Failure::bucket);
    trails_.push_back({{bucket.example.request, bucket.seen},
                       owners_[index_of(*earliest)] ? &origin : &*earliest,
                       &bucket,
                       listed,
                       /*stateful=*/true});
    for (const Suspect& other : suspects_) {
      if (other.sample->failure->bucket == origin.bucket)
        own(*other.sample->failure, trails_.size() - 1);
    }
    return;
  }

  Observation seen = *first;
  laboratory_.begin(seen.actual.status);
  const View view(request);
  const bool meets_known = any_holds(known_, view);
  const auto shrink_alike = [&](Request& example, Observation& latest) {
    shrink(example, laboratory_.deadline(), [&](const Request& smaller) {
      const View there(smaller);
      if ((!there.flaw.empty() && there.flaw != view.flaw) ||
          (!meets_known && any_holds(known_, there)))
        return false;
      Answer answer = laboratory_.ask(smaller);
      return fails_like(answer, latest) && (latest = std::move(*answer), true);
    });
  };
  // Nothing could tell whether a smaller case than a changed one has changed too.
  if (bucket.key.standing != Standing::changed) {
    laboratory_.rehearse(seen, [&] {
      std::pair copies(request, seen);
      shrink_alike(copies.first, copies.second);
    });
    shrink_alike(request, seen);
  }
  laboratory_.begin(seen.actual.status);
  Lead lead{request, seen};
  if (!meets_known) {
    const std::set<std::string> characters = characters_of_suspects();
    // The evidence takes long to go through, and has little bearing on what is asked.
    const Record empty;
    Evidence none(plan_, empty);
    laboratory_.rehearse(seen,
                         [&] { measure(request, seen, known_, characters, laboratory_, none); });
    lead = measure(request, seen, known_, characters, laboratory_, evidence_);
  }
  if (!lead.clauses.empty() && !seen.written && seen.verdict.tolerances.empty()) {
    lead.facts = facts_of(lead);
    if (is_pinned_down(lead)) lead.caption = find_caption(lead.facts);
  }
  known_.insert(known_.end(), lead.clauses.begin(), lead.clauses.end());
  trails_.push_back({std::move(lead), &origin, &bucket, listed});
  own(origin, trails_.size() - 1);
  claim(trails_.size() - 1);
}

// A failure belongs to a trail if taking the condition out of it changes the outcome.
void Inquiry::claim(std::size_t trail) {
  const Lead& lead = trails_[trail].lead;
  std::vector<Suspect*> tested;
  std::vector<Request> remainders;
  std::size_t bytes = 0, loosely = 0;
  std::set<const Operation*> operations;
  for (const Clause& clause : lead.clauses) operations.insert(clause.operation);
  for (Suspect& suspect : suspects_) {
    const Evidence::Sample& sample = *suspect.sample;
    const Bucket::Key& key = bucket_of(suspect).key;
    if (owners_[index_of(*sample.failure)] || !operations.contains(key.operation)) continue;
    const std::optional<View> left =
        suspect.remainder ? std::optional(View(*suspect.remainder)) : std::nullopt;
    const bool meets = std::ranges::any_of(lead.clauses, [&](const Clause& one) {
      return left ? one.holds(*left) : evidence_.meets(sample, one);
    });
    if (meets && (tested.size() >= kMostTestedForATrail || bytes > kMostBytesTested)) {
      own(*sample.failure, trail);
      continue;
    }
    if (!meets &&
        (loosely > kMostTestedLoosely || (sample.view.abridged && bytes > kMostBytesTested)))
      continue;

    const Request request = request_of(suspect);
    Content content(request);
    bool changed = false;
    for (const Clause& clause : lead.clauses)
      changed |= clause.operation == key.operation && clause.take_out(content);
    Request remainder = content.assemble(content.values);
    bytes += request.size();
    // To mend a flaw on the way would take out more than the condition.
    if (changed && !find_flaw(remainder) && !any_holds(lead.clauses, View(remainder)) &&
        (meets || Content(remainder).flaw == content.flaw)) {
      loosely += meets ? 0 : 1;
      tested.push_back(&suspect);
      remainders.push_back(std::move(remainder));
    } else if (meets && (lead.share > 0.9 ||
                         is_crash(key.fault.status) == is_crash(lead.seen.actual.status))) {
      // Where it cannot be taken out, meeting it has to do.
      own(*sample.failure, trail);
    }
  }
  laboratory_.begin(Status::ok);
  for (std::size_t i = 0; const Answer& answer : laboratory_.ask(remainders)) {
    if (answer && answer->verdict.failed()) {
      tested[i]->remainder = std::move(remainders[i]);
    } else if (answer) {
      own(*tested[i]->sample->failure, trail);
    }
    ++i;
  }
}

// Those past Latin-1, of which an alphabet can hold only a few.
std::set<std::string> Inquiry::characters_of_suspects() const {
  std::set<std::string> characters;
  for (const Suspect& suspect : suspects_) {
    for (const View::Item& item : suspect.sample->view.items) {
      for (Bytes rest = item.derived || item.size > 64 ? Bytes() : item.bytes; !rest.empty();) {
        if (const Character one = get_character(rest); one.code_point > 0xFF)
          characters.emplace(one.bytes);
      }
    }
    if (characters.size() > 400) break;
  }
  return characters;
}

// What no experiment has placed goes with most of its bucket, or else makes a trail without a lead.
void Inquiry::share_out_the_rest() {
  std::map<std::size_t, std::map<std::size_t, std::size_t>> votes;
  std::map<std::size_t, const Record::Failure*> unplaced;
  for (const Record::Failure& failure : record_.failures) {
    if (const auto owner = owners_[index_of(failure)]) {
      ++votes[failure.bucket][*owner];
    } else if (!unplaced.contains(failure.bucket) ||
               failure.position == record_.buckets[failure.bucket].example.position) {
      unplaced[failure.bucket] = &failure;
    }
  }
  for (std::size_t index = 0; index < record_.buckets.size(); ++index) {
    const Bucket& bucket = record_.buckets[index];
    const bool listed = bucket.key.standing == Standing::listed;
    auto& tally = votes[index];
    // No failure is excused untested.
    if (unplaced.contains(index))
      std::erase_if(tally, [&](const auto& vote) { return trails_[vote.first].listed != listed; });
    if (tally.empty()) {
      tally[trails_.size()] = 1;
      const Record::Failure* const origin = unplaced.at(index);
      const bool is_example = origin->position == bucket.example.position;
      trails_.push_back(
          {{is_example ? bucket.example.request : plan_.at(origin->position).request, bucket.seen},
           origin,
           &bucket,
           listed});
    }
    bucket_owners_[index] =
        std::ranges::max_element(tally, {}, [](const auto& vote) { return vote.second; })->first;
  }
  for (const Record::Failure& failure : record_.failures) {
    if (!owners_[index_of(failure)]) own(failure, bucket_owners_[failure.bucket]);
  }
}

}  // namespace wirecheck
