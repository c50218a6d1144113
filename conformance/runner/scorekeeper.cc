#include "runner/scorekeeper.h"

#include <algorithm>

namespace wirecheck {

void Scorekeeper::register_case(const Case& tried) {
  record_.cases = std::max(record_.cases, tried.position + 1);
  // A vector with earlier requests is several cases in a row.
  if (tried.vector != nullptr &&
      vector_results_.emplace(tried.vector, results_.vectors.size()).second) {
    results_.vectors.push_back({tried.vector->id, tried.vector->rule});
  }
}

void Scorekeeper::add_expected_failure(const Case& tried) {
  ++results_.tally.known;
  if (tried.vector == nullptr) {
    ++generated_tally(tried.request.operation).known;
  } else {
    results_.vectors[vector_results_.at(tried.vector)].is_expected_failure = true;
  }
}

void Scorekeeper::add(const Outcome& outcome, const Verdict& verdict, Standing standing) {
  const Case& tried = outcome.tried;
  register_case(tried);
  if (verdict.failed()) {
    ++failures_;
    std::optional<Observation> seen;
    if (outcome.reply) seen = {*outcome.reply, verdict, tried.request.operation};
    return record_.add_failure(outcome, seen, standing);
  }
  add_warnings(tried, verdict);
  std::size_t Tally::* const count = verdict.tolerances.empty() ? &Tally::right : &Tally::tolerated;
  ++(results_.tally.*count);
  if (tried.vector == nullptr) {
    ++(generated_tally(tried.request.operation).*count);
  } else {
    results_.vectors[vector_results_[tried.vector]].tolerances.assign(verdict.tolerances.begin(),
                                                                      verdict.tolerances.end());
  }
}

void Scorekeeper::add_warnings(const Case& tried, const Verdict& verdict) {
  std::vector<Warning>& warnings = results_.warnings;
  for (const std::string_view& tolerance : verdict.tolerances) {
    auto warning = std::ranges::find(warnings, tolerance, &Warning::tolerance);
    if (warning == warnings.end())
      warning = warnings.insert(warning, {std::string(tolerance), 0, tried.id()});
    ++warning->cases;
  }
}

Tally& Scorekeeper::generated_tally(const Operation* operation) {
  Tally*& tally = generated_tallies_[operation];
  if (tally == nullptr) tally = &results_.generated[std::string(operation->name)];
  return *tally;
}

void Scorekeeper::settle(Diagnosis diagnosis, const std::vector<Finding>& about_adapter,
                         bool updating) {
  std::vector<Finding>& findings = results_.findings = std::move(diagnosis.findings);
  const std::size_t fresh = std::ranges::count(findings, false, &Finding::known);
  for (Finding& finding : std::span(findings).first(updating ? fresh : 0))
    finding.known = finding.added = true;
  const std::size_t ahead = updating ? 0 : fresh;
  findings.insert(findings.begin() + ahead, about_adapter.begin(), about_adapter.end());
  results_.interrupted |= diagnosis.interrupted;

  const auto count = [&](std::size_t index, const Bucket& bucket, std::size_t cases,
                         bool generated) {
    if (index >= ahead) index += about_adapter.size();
    std::size_t Tally::* const member = findings[index].known ? &Tally::known : &Tally::failed;
    results_.tally.*member += cases;
    if (generated && cases > 0) generated_tally(bucket.key.operation).*member += cases;
    return index;
  };
  for (std::size_t i = 0; const Bucket& bucket : record_.buckets)
    count(diagnosis.of_bucket[i++], bucket, bucket.unrecorded, true);
  for (const Record::Failure& failure : record_.failures) {
    const Bucket& bucket = record_.buckets[failure.bucket];
    findings_.push_back(
        count(diagnosis.of_failure[findings_.size()], bucket, 1, failure.vector == nullptr));
    if (failure.vector == nullptr) continue;
    VectorResult& result = results_.vectors[vector_results_.at(failure.vector)];
    result.finding = std::min(result.finding.value_or(SIZE_MAX), findings_.back());
    result.crashed |= bucket.key.fault.harm == Harm::crash;
  }
}

const Finding& Scorekeeper::finding_at(std::size_t position) const {
  const auto after =
      std::ranges::upper_bound(record_.failures, position, {}, &Record::Failure::position);
  return results_.findings[findings_[after - 1 - record_.failures.begin()]];
}

}  // namespace wirecheck
