#include "reports/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/judge.h"
#include "core/protocol.h"
#include "core/spec.h"
#include "support/escape.h"

namespace wirecheck {
namespace {

std::size_t new_findings(const Results& results) {
  return std::ranges::count(results.findings, false, &Finding::known);
}

std::string gate_remark(const Results& results, const GateResult& gate) {
  const std::string path = printable(gate.path);
  if (!gate.error.empty()) return printable(gate.error);
  if (gate.updated) {
    return fmt::format("wrote {}, which excuses {}: {} added, {} changed, {} removed", path,
                       counted(results.tally.known, "case"), with_commas(gate.added),
                       with_commas(gate.changed), with_commas(gate.fixed));
  }
  return fmt::format("known failures in {}: {} fixed, {} new, {} changed, {} remaining", path,
                     with_commas(gate.fixed), with_commas(gate.added), with_commas(gate.changed),
                     with_commas(results.tally.known));
}

std::vector<std::string> describe_baseline(const BaselineResult& baseline) {
  if (!baseline.was_run) return {"every case passes, so the baseline was sent none"};
  std::vector<std::string> lines = {fmt::format("compared with the baseline: {} better, {} worse",
                                                counted(baseline.better_count, "case"),
                                                with_commas(baseline.worse_count))};
  if (baseline.not_offered_count > 0) {
    lines.push_back(fmt::format("the baseline does not offer {} that failed or needed a tolerance",
                                counted(baseline.not_offered_count, "case")));
  }
  if (baseline.changed_count > 0) {
    lines.push_back(fmt::format(
        "warning: another wrong answer than the baseline's in {}, such as {}",
        counted(baseline.changed_count, "case"), printable(baseline.first_changed_case)));
  }
  return lines;
}

std::string outcome_sentence(const Results& results) {
  const std::string stopped = results.interrupted ? ", before the run was interrupted" : "";
  if (results.command == Command::interop) {
    const std::size_t lossy =
        results.grid.size() - std::ranges::count(results.grid, 0U, &InteropCell::lost);
    if (lossy == 0) return "no message was lost" + stopped;
    return fmt::format("messages are lost in {} of {}{}", lossy,
                       counted(results.grid.size(), "pair"), stopped);
  }
  const std::string name = printable(results.adapter);
  if (const std::size_t count = new_findings(results); count > 0) {
    const bool is_worse = results.baseline && results.baseline->worse_count > 0;
    return fmt::format("{} {}: {}{}", name,
                       is_worse ? "is worse than its baseline" : "does not conform",
                       counted(count, "finding"), stopped);
  }
  if (results.has_failures()) return name + " has no new failure, but its list is out of date";
  if (results.interrupted) return name + " had no new failure" + stopped;
  if (results.is_unfinished()) return name + " was checked, but its list could not be updated";
  std::string scope = results.partial ? " on the selected cases" : "";
  if (std::ranges::contains(results.warnings, Bytes(kTextOnly), &Warning::tolerance))
    scope += " for UTF-8 text only";
  const char* const outcome = results.tally.known == 0 ? " conforms"
                              : results.baseline       ? " is no worse than its baseline"
                                                       : " has no failure but the known ones";
  return name + outcome + scope + (results.lacks_carriers ? "; its carriers were not checked" : "");
}

}  // namespace

std::string verdict_word(const Results& results) {
  return results.by_status<std::string>("PASS", "FAIL", "INTERRUPTED");
}

std::string verdict_sentence(const Results& results) {
  if (results.skipped.empty()) return outcome_sentence(results);
  return fmt::format("{} (skipped: {})", outcome_sentence(results), shell_words(results.skipped));
}

std::string tally_sentence(const Results& results) {
  const Tally& tally = results.tally;
  std::string text =
      fmt::format("{}: {} right", counted(tally.total(), "case"), with_commas(tally.right));
  for (const auto& [count, word] : {std::pair{tally.tolerated, "tolerated"},
                                    {tally.known, "known"},
                                    {tally.failed, "failed"}}) {
    if (count > 0) text += fmt::format(", {} {}", with_commas(count), word);
  }
  return text;
}

std::vector<std::string> remarks(const Results& results) {
  std::vector<std::string> lines;
  if (!results.operations_left_out.empty()) {
    lines.push_back(fmt::format("not offered, so not checked: {}",
                                fmt::join(results.operations_left_out, " ")));
  }
  if (!results.large_requests && results.command == Command::run && !results.partial) {
    lines.push_back(fmt::format("hello does not say {}, so no request was over {} MiB",
                                kLargeRequests, kMaxRequestSize >> 20));
  }
  if (results.baseline)
    std::ranges::move(describe_baseline(*results.baseline), std::back_inserter(lines));
  if (!results.gate) return lines;
  lines.push_back(gate_remark(results, *results.gate));
  std::size_t not_run = 0;
  for (const Finding& finding : results.findings) not_run += finding.known ? finding.not_run : 0;
  if (not_run > 0) {
    lines.push_back(fmt::format("known crashes and hangs kept {} from being run in full",
                                counted(not_run, "case")));
  }
  if (const std::size_t count = results.gate->flaky; count > 0) {
    lines.push_back(fmt::format("its flaky entries excused {}", counted(count, "case")));
  }
  return lines;
}

std::string status_of(const Finding& finding) {
  return finding.added ? "added " : finding.known ? "known " : "";
}

std::string kind_of(const Finding& finding) {
  if (!finding.example) return "adapter";
  if (finding.example->flaky) return "flaky";
  if (!finding.denied_tolerance.empty()) return "denied " + finding.denied_tolerance;
  switch (finding.harm) {
    case Harm::crash:
      return finding.example->actual.status == Status::hung ? "hang" : "crash";
    case Harm::lost_data:
      return "lost data";
    case Harm::deviation:
      break;
  }
  return "wrong answer";
}

std::string extent_of(const Finding& finding) {
  if (finding.cases() == 0) return "";
  std::string text = counted(finding.cases(), "case");
  if (finding.cases_by_rule.size() > 1) {
    text += " under " + counted(finding.cases_by_rule.size(), "rule");
  }
  if (finding.changed > 0) {
    text +=
        fmt::format("; {} of them listed as failing in another way", with_commas(finding.changed));
  }
  if (finding.not_run > 0) {
    text += fmt::format("; gave up on {} of them, and counted those as failed",
                        with_commas(finding.not_run));
  }
  return text;
}

Headline headline_of(const Finding& finding) {
  const auto problem = [](Bytes text, bool is_own = true) {
    return Headline{"problem", "Problem", printable(text), is_own};
  };
  if (!finding.hint.empty()) return {"likely", "Likely cause", printable(finding.hint)};
  if (!finding.description.empty()) return problem(finding.description, false);
  if (finding.example && finding.example->flaky)
    return problem("It failed, but not again when repeated.");
  if (finding.example && !finding.example->earlier.empty()) {
    return problem("It fails only after earlier requests, so some state outlives a call.");
  }
  const Rule* const rule = find_rule(finding.rule);
  return {"rule", "Rule", rule != nullptr ? printable(rule->text) : ""};
}

std::vector<Bytes> split_at_code(Bytes text) {
  std::vector<Bytes> pieces;
  for (;;) {
    const std::size_t open = text.find('`');
    const std::size_t close = open == Bytes::npos ? open : text.find('`', open + 2);
    if (close == Bytes::npos) break;
    pieces.insert(pieces.end(), {text.substr(0, open), text.substr(open + 1, close - open - 1)});
    text.remove_prefix(close + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string origin_of(const Example& example) {
  std::string text = printable(example.id);
  if (example.shrunk_from != 0) text += ", shrunk from " + counted(example.shrunk_from, "byte");
  if (!example.earlier.empty())
    text += ", after " + counted(example.earlier.size(), "earlier request");
  if (example.flaky) text += ", flaky";
  return text;
}

std::string pasteable(const Request& request, std::size_t id) {
  std::string line = request_line(request, id);
  if (line.size() <= 600) return line;
  return fmt::format("({} long; --save or --json keeps it whole)", counted(line.size(), "byte"));
}

std::string describe(const Warning& warning) {
  return fmt::format("{}: {}, such as {}", warning.tolerance, counted(warning.cases, "case"),
                     printable(warning.first_case));
}

std::vector<std::string> describe(std::span<const StaleEntry> entries, const GateResult& gate,
                                  std::size_t most) {
  std::vector<std::string> lines;
  for (const StaleEntry& entry : entries.first(std::min(entries.size(), most))) {
    lines.push_back(fmt::format("{}:{}: {} {}", clipped(gate.path, 200), entry.line,
                                clipped(entry.text, 200), entry.why));
  }
  if (entries.size() > most) lines.push_back("and " + with_commas(entries.size() - most) + " more");
  return lines;
}

std::string_view result_of(const VectorResult& vector, const Results& results) {
  if (vector.finding) return results.findings[*vector.finding].known ? "known" : "failed";
  if (vector.is_expected_failure) return "known";
  return vector.tolerances.empty() ? "right" : "tolerated";
}

std::string name_of(const InteropCell& cell) {
  return printable(cell.writer) + " -> " + printable(cell.reader);
}

std::string describe(const InteropCell& cell) {
  if (cell.messages == 0) return "nothing exchanged";
  const std::string all = counted(cell.messages, "message");
  return cell.lost == 0 ? all + " intact" : with_commas(cell.lost) + " of " + all + " lost";
}

std::string cell_text(const InteropCell& cell) {
  if (cell.lost == 0) return cell.messages == 0 ? "-" : "ok";
  std::string text = with_commas(cell.lost) + " lost, see";
  for (const std::size_t finding : cell.findings) text += fmt::format(" {}", finding + 1);
  return text;
}

std::string clipped(Bytes text, std::size_t most) {
  if (text.size() <= most) return printable(text);
  return fmt::format("{}... ({} more)", printable(text.substr(0, most)),
                     with_commas(text.size() - most));
}

std::string whole_or_left_out(Bytes line) {
  if (line.size() <= 16'000) return printable(line);
  return fmt::format("(a line of {}; --json keeps it whole)", counted(line.size(), "byte"));
}

}  // namespace wirecheck
