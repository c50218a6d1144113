#include "diagnosis/diagnosis.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "diagnosis/isolate.h"
#include "diagnosis/mistakes.h"
#include "diagnosis/sequence.h"
#include "diagnosis/wording.h"
#include "support/split.h"

namespace wirecheck {
namespace {

class Writer {
 public:
  Writer(const Plan& plan, const Record& record, Subject& subject, const Brief& brief)
      : plan_(plan),
        record_(record),
        brief_(brief),
        laboratory_(subject, brief.time),
        evidence_(plan, record),
        inquiry_(plan, record, laboratory_, evidence_) {}

  Diagnosis run() {
    std::vector<Mistake> mistakes = find_mistakes(inquiry_.trails());
    std::vector<Finding> findings;
    findings.reserve(mistakes.size());
    for (Mistake& mistake : mistakes) findings.push_back(illustrate(mistake));
    join_aftermaths(mistakes, findings);
    std::vector<std::size_t> order(mistakes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
      return std::tie(findings[i].known, findings[i].harm, findings[i].rule);
    });

    Diagnosis diagnosis;
    std::map<const Trail*, std::size_t> finding_of;
    for (const std::size_t i : order) {
      for (const Trail* trail : mistakes[i]) {
        for (const Clause& clause : trail->lead.clauses) {
          if (brief_.collect_triggers)
            diagnosis.triggers.push_back({clause, evidence_.score(clause).share()});
        }
        finding_of[trail] = diagnosis.findings.size();
        if (brief_.collect_witnesses && !findings[i].known)
          add_witness(*trail, diagnosis.witnesses);
      }
      diagnosis.findings.push_back(std::move(findings[i]));
    }
    const auto count = [&](std::size_t trail, const Bucket& bucket, std::size_t cases) {
      const std::size_t index = finding_of.at(&inquiry_.trails()[trail]);
      Finding& finding = diagnosis.findings[index];
      if (cases > 0) finding.cases_by_rule[std::string(bucket.key.fault.rule)] += cases;
      finding.not_run += bucket.key.answered ? 0 : cases;
      finding.changed += bucket.key.standing == Standing::changed ? cases : 0;
      return index;
    };
    for (const Record::Failure& failure : record_.failures) {
      diagnosis.of_failure.push_back(
          count(inquiry_.trail_of(failure), record_.buckets[failure.bucket], 1));
    }
    for (std::size_t i = 0; const Bucket& bucket : record_.buckets) {
      diagnosis.of_bucket.push_back(
          count(inquiry_.trail_of_bucket(i++), bucket, bucket.unrecorded));
    }
    for (std::size_t i = 0; i < order.size(); ++i) explain(mistakes[order[i]], i, diagnosis);
    for (Finding& finding : diagnosis.findings) add_nearest_passing(*finding.example);
    diagnosis.interrupted = laboratory_.was_interrupted();
    return diagnosis;
  }

 private:
  // A mistake can spoil later answers besides its own.
  static void join_aftermaths(std::vector<Mistake>& mistakes, std::vector<Finding>& findings) {
    for (std::size_t i = mistakes.size(); i-- > 0;) {
      const std::vector<Request>& earlier = findings[i].example->earlier;
      const auto host = std::ranges::find_if(mistakes, [&](const Mistake& mistake) {
        return !earlier.empty() && &mistake != &mistakes[i] &&
               mistake[0]->listed == mistakes[i][0]->listed && leaves_state(mistake, earlier[0]);
      });
      if (host == mistakes.end()) continue;
      host->insert(host->end(), mistakes[i].begin(), mistakes[i].end());
      mistakes.erase(mistakes.begin() + i);
      findings.erase(findings.begin() + i);
    }
  }

  // An example that needs earlier requests passes by itself, and so has no such request.
  void add_nearest_passing(Example& example) {
    if (!example.repeats || !example.earlier.empty()) return;
    const Status status = example.actual.status;
    laboratory_.begin(status);
    // Each request that fails as a crash or a hang costs a restart.
    const bool is_costly = laboratory_.is_costly();
    const std::size_t max_request_count = status == Status::hung ? 4 : is_costly ? 12 : 1000;
    const auto passes = [](const Answer& answer) {
      return answer && !answer->verdict.failed() && !answer->is_expected_failure;
    };
    const auto find_first_passing =
        [&](std::span<const Request> requests) -> std::optional<std::size_t> {
      const std::vector<Answer> answers =
          is_costly ? std::vector<Answer>() : laboratory_.ask(requests);
      for (std::size_t index = 0; index < requests.size(); ++index) {
        if (!passes(is_costly ? laboratory_.ask(requests[index]) : answers[index])) continue;
        // If the implementation has state, the answer must also be right in a fresh process.
        if (!inquiry_.found_state() || passes(laboratory_.replay(requests.subspan(index, 1))))
          return index;
        break;
      }
      return std::nullopt;
    };
    if (laboratory_.has_time()) {
      example.nearest_passing =
          find_nearest_passing(example.request, max_request_count, find_first_passing);
    }
  }

  void add_witness(const Trail& trail, std::vector<Outcome>& witnesses) {
    const Case origin = plan_.at(trail.origin->position);
    laboratory_.begin(trail.bucket->key.fault.status);
    const Answer answer =
        trail.lead.clauses.empty() ? std::nullopt : laboratory_.replay({&origin.request, 1});
    if (answer && answer->verdict.failed()) witnesses.push_back({origin, answer->actual});
  }

  // Whatever it shows has failed in a fresh process, or says that it has not.
  Finding illustrate(Mistake& mistake) {
    const Trail& trail = *mistake[0];
    const Bucket& bucket = *trail.bucket;
    const Case origin = plan_.at(trail.origin->position);
    const bool known = std::ranges::any_of(mistake, &Trail::listed);
    Sequence shown{{trail.stateful ? origin.request : trail.lead.example}, trail.lead.seen};
    if (is_small_vector(origin) && origin.position == bucket.example.position &&
        stands_for(origin.request, bucket.seen, trail.lead)) {
      shown = {{origin.request}, bucket.seen};
    }

    const Status status = shown.seen.actual.status;
    laboratory_.begin(status);
    bool alone = false, flaky = false;
    const bool checkable = !known && bucket.key.answered && status != Status::skipped;
    if (checkable) {
      const Request request = shown.requests[0];
      const Answer again =
          laboratory_.replay({&request, 1}, /*whole_timeout=*/request != origin.request);
      // A restart can take seconds, and without state the same process will do.
      Answer whole = request == origin.request ? again : std::nullopt;
      if (!whole && !inquiry_.found_state() && fails_like(again, shown.seen))
        whole = laboratory_.ask(origin.request);
      if (!whole) whole = laboratory_.replay({&origin.request, 1});
      alone = whole && whole->verdict.failed();
      if (fails_like(again, shown.seen)) {
        if (status != Status::hung || request != origin.request) shown.seen = *again;
      } else if (alone) {
        shown = {{origin.request}, *whole};
      } else if (auto found = find_sequence(plan_, origin.position, trail.origin->history,
                                            bucket.seen, laboratory_)) {
        shown = std::move(*found);
      } else {
        shown = {{bucket.example.request}, bucket.seen};
        flaky = true;
      }
      if (!fails_like(again, trail.lead.seen)) unconfirmed_.insert(&trail);
    }

    const Request& request = shown.requests.back();
    const Verdict& verdict = shown.seen.verdict;
    Finding finding{.harm = verdict.harm, .rule = std::string(verdict.broken_rule), .known = known};
    if (!verdict.tolerances.empty()) finding.denied_tolerance = verdict.tolerances[0];
    if (shown.requests.size() > 1) {
      finding.when = shown.when;
      finding.effect = describe_effect({Effect(request, shown.seen)}, {});
      unconfirmed_.insert(&trail);
    }
    finding.example =
        Example{.id = flaky ? bucket.example.id() : origin.id(),
                .earlier = {shown.requests.begin(), shown.requests.end() - 1},
                .request = request,
                .expected = shown.seen.expected(request),
                .actual = shown.seen.actual,
                .answered_by =
                    shown.seen.answered_by != nullptr ? shown.seen.answered_by : request.operation,
                .written = shown.seen.written,
                .writers_fault = shown.seen.writers_fault,
                .shrunk_from = flaky || request == origin.request ? 0 : origin.request.size(),
                .flaky = flaky,
                .repeats = checkable && !flaky};
    if (brief_.rerun) finding.example->rerun = brief_.rerun(origin, trail.origin->history, alone);
    // A mistake that fails many vectors is broader than the one that any of them is aimed at.
    const auto is_its_vector = [&](const Record::Failure& one) {
      return one.vector != nullptr &&
             std::ranges::contains(mistake, &inquiry_.trails()[inquiry_.trail_of(one)]);
    };
    if (alone && origin.vector != nullptr && request == origin.request &&
        std::ranges::count_if(record_.failures, is_its_vector) == 1) {
      finding.example->catches = origin.vector->catches;
    }
    return finding;
  }

  static bool stands_for(const Request& request, const Observation& seen, const Lead& lead) {
    return !lead.clauses.empty() && lead.clauses[0].holds(View(request)) &&
           Fault(seen.actual, seen.verdict) == Fault(lead.seen.actual, lead.seen.verdict) &&
           Effect(request, seen).kind == lead.effects[0].kind;
  }

  void explain(const Mistake& mistake, std::size_t index, Diagnosis& diagnosis) {
    Finding& finding = diagnosis.findings[index];
    const Lead& lead = mistake[0]->lead;
    if (lead.clauses.empty() || unconfirmed_.contains(mistake[0])) return;
    if (lead.caption != nullptr) {
      finding.hint_id = lead.caption->id;
      finding.hint = lead.caption->text;
    }
    finding.effect = describe_effects(mistake);

    std::vector<const Evidence::Sample*> failures;
    for (const Operation* operation : laboratory_.offer().operations) {
      const auto is_its = [&](const Bucket& bucket) { return bucket.key.operation == operation; };
      if (std::ranges::none_of(record_.buckets, is_its)) continue;
      for (const Evidence::Sample& sample : evidence_.of(operation)) {
        if (sample.failure != nullptr &&
            diagnosis.of_failure[sample.failure - record_.failures.data()] == index)
          failures.push_back(&sample);
      }
    }
    describe_condition(mistake, std::move(failures), evidence_, finding);
  }

  const Plan& plan_;
  const Record& record_;
  const Brief& brief_;
  Laboratory laboratory_;
  Evidence evidence_;
  Inquiry inquiry_;
  // Trails whose example did not fail in a fresh process, so that what was measured is in doubt.
  std::set<const Trail*> unconfirmed_;
};

}  // namespace

Diagnosis diagnose(const Plan& plan, const Record& record, Subject& subject, const Brief& brief) {
  return Writer(plan, record, subject, brief).run();
}

}  // namespace wirecheck
