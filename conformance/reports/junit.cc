// CI services track a test by its names, so none depends on the seed, the adapter or the outcome.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "core/spec.h"
#include "reports/markup.h"
#include "reports/renderers.h"
#include "reports/terminal.h"
#include "reports/wording.h"
#include "support/escape.h"

namespace wirecheck {
namespace {

enum class State : std::uint8_t { passed, failure, error, skipped };

struct Test {
  std::string group;
  std::string name;
  State state = State::passed;
  std::string message;
  std::string details;
};

struct Suite {
  std::string_view name;
  std::vector<Test> tests;
};

// Hands out each finding's example to the tests that fail with it, until the file is large.
class Examples {
 public:
  explicit Examples(const Results& results) : findings_(results.findings) {}

  // Fails the test, or skips it if this finding and all before it are known.
  void blame(Test& test, std::size_t index) {
    const Finding& finding = findings_[index];
    const std::string title = fmt::format("{}finding {}, {} {}", status_of(finding), index + 1,
                                          kind_of(finding), finding.rule);
    if (test.state != State::failure) test.state = finding.known ? State::skipped : State::failure;
    if (test.message.empty()) test.message = title + ": " + clipped(headline_of(finding).text, 200);
    if (finding.known) return;
    // A finding's first mention still gets its example after the repeats have stopped.
    const auto [details, is_first] = details_.try_emplace(index);
    if (spent_ > (is_first ? 2 : 1) * kRepeatBudget) return;
    if (is_first) details->second = finding_details(finding);
    const std::string source = finding.example ? ", as in " + printable(finding.example->id) : "";
    test.details += fmt::format("{}{}\n{}", title, source, details->second);
    spent_ += details->second.size();
  }

 private:
  static constexpr std::size_t kRepeatBudget = 1 << 19;

  const std::vector<Finding>& findings_;
  std::map<std::size_t, std::string> details_;
  std::size_t spent_ = 0;
};

// The one test that follows the exit status, whatever the cause.
Test verdict_test(const Results& results) {
  const State state = results.by_status(State::passed, State::failure, State::error);
  return {"wirecheck." + std::string(name_of(results.command)), "verdict", state,
          verdict_sentence(results), terminal_report(results, {})};
}

Test gate_test(const GateResult& gate) {
  constexpr std::size_t kMostNamed = 200;
  Test test{"wirecheck.known-failures", "up to date"};
  if (gate.stale.empty()) return test;
  test.state = State::failure;
  test.message = counted(gate.stale.size(), "stale line") + " in " + printable(gate.path);
  for (const std::string& line : describe(gate.stale, gate, kMostNamed))
    test.details += line + "\n";
  return test;
}

Suite overall_suite(const Results& results, Examples& examples) {
  Suite suite{"overall", {verdict_test(results)}};
  if (results.gate) suite.tests.push_back(gate_test(*results.gate));
  if (results.command == Command::interop) return suite;
  for (const Rule& rule : all_rules()) {
    if (!rule.id.starts_with("protocol.")) continue;
    Test test{"wirecheck.protocol", std::string(rule.id)};
    for (std::size_t i = 0; i < results.findings.size(); ++i) {
      const Finding& finding = results.findings[i];
      if (finding.rule == rule.id || finding.cases_by_rule.contains(test.name)) {
        examples.blame(test, i);
      }
    }
    if (results.interrupted && test.state == State::passed) {
      test.state = State::skipped;
      test.message = "the run was interrupted";
    }
    suite.tests.push_back(std::move(test));
  }
  return suite;
}

// Generated cases have no lasting IDs, so each operation's make one test.
Suite generated_suite(const Results& results, Examples& examples) {
  std::vector<std::size_t> failed_vectors(results.findings.size());
  for (const VectorResult& vector : results.vectors) {
    if (vector.finding) ++failed_vectors[*vector.finding];
  }
  Suite suite{"generated"};
  for (const auto& [operation, tally] : results.generated) {
    Test test{"wirecheck.generated", operation};
    if (tally.known > 0) test.state = State::skipped;
    if (tally.failed > 0) test.state = State::failure;
    test.message = tally_sentence({.tally = tally});
    for (std::size_t i = 0; i < results.findings.size() && tally.failed > 0; ++i) {
      const Finding& finding = results.findings[i];
      if (finding.example && finding.example->request.operation->name == operation &&
          finding.cases() > failed_vectors[i]) {
        examples.blame(test, i);
      }
    }
    suite.tests.push_back(std::move(test));
  }
  return suite;
}

Suite vectors_suite(const Results& results, Examples& examples) {
  Suite suite{"vectors"};
  for (const VectorResult& vector : results.vectors) {
    Test test{vector.rule, vector.id};
    if (vector.finding) {
      examples.blame(test, *vector.finding);
    } else if (vector.is_expected_failure) {
      test.state = State::skipped;
      test.message = "fails in the baseline too";
    } else if (!vector.tolerances.empty()) {
      test.details = fmt::format("tolerated: {}", fmt::join(vector.tolerances, ", "));
    }
    suite.tests.push_back(std::move(test));
  }
  return suite;
}

Suite interop_suite(const Results& results, Examples& examples) {
  Suite suite{"interop"};
  for (const InteropCell& cell : results.grid) {
    Test test{"wirecheck.interop", name_of(cell),
              cell.messages == 0 ? State::skipped : State::passed, describe(cell)};
    if (cell.lost > 0) test.state = State::failure;
    for (const std::size_t index : cell.findings) examples.blame(test, index);
    suite.tests.push_back(std::move(test));
  }
  return suite;
}

void put_counts(Element element, std::span<const Suite> suites) {
  std::size_t all = 0;
  std::map<State, std::size_t> counts;
  for (const Suite& suite : suites) {
    all += suite.tests.size();
    for (const Test& test : suite.tests) ++counts[test.state];
  }
  element.set("tests", std::to_string(all))
      .set("failures", std::to_string(counts[State::failure]))
      .set("errors", std::to_string(counts[State::error]))
      .set("skipped", std::to_string(counts[State::skipped]));
}

void put_test(Element parent, const Test& test) {
  Element element = parent.add("testcase").set("classname", test.group).set("name", test.name);
  // Cases are pipelined and not timed one by one, but some readers insist on the attribute.
  element.set("time", "0");
  if (test.state == State::passed) {
    if (!test.details.empty()) element.add("system-out").lines(test.details);
    return;
  }
  const bool skipped = test.state == State::skipped;
  Element outcome = element.add(skipped                      ? "skipped"
                                : test.state == State::error ? "error"
                                                             : "failure");
  outcome.set("message", test.message);
  // GitLab shows the body alone.
  if (!skipped) outcome.lines(test.details.empty() ? test.message : test.details);
}

}  // namespace

std::string junit_report(const Results& results) {
  Examples examples(results);
  const Suite suites[] = {overall_suite(results, examples), interop_suite(results, examples),
                          generated_suite(results, examples), vectors_suite(results, examples)};
  const std::string seconds = fmt::format("{:.3f}", results.seconds);
  pugi::xml_document document;
  Element root = Element(document)
                     .add("testsuites")
                     .set("name", "wirecheck " + std::string(name_of(results.command)));
  put_counts(root.set("time", seconds), suites);
  for (const Suite& suite : suites) {
    if (suite.tests.empty()) continue;
    Element element = root.add("testsuite");
    element.set("name", fmt::format("wirecheck {}: {}", name_of(results.command), suite.name));
    put_counts(element.set("time", &suite == suites ? seconds : "0"), {&suite, 1});
    for (const Test& test : suite.tests) put_test(element, test);
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + root.xml();
}

}  // namespace wirecheck
