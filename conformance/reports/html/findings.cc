// A card for each finding.
#include <fmt/format.h>

#include <algorithm>

#include "core/spec.h"
#include "reports/comparison.h"
#include "reports/html/sections.h"
#include "reports/wording.h"
#include "support/escape.h"

namespace wirecheck::html {
namespace {

constexpr std::size_t kMostOpen = 10;
constexpr std::size_t kMostEarlier = 8;
// Past this size, cards go without their examples.
constexpr std::size_t kMostBytesInFull = 2 << 20;

Element add_fact(Element list, Bytes name) {
  list.add("dt").text(name);
  return list.add("dd");
}

void put_log(Element list, const std::string& log) {
  if (!log.empty()) add_fact(list, "Standard error").add("pre").lines(log);
}

void put_summary(Element summary, const Finding& finding, std::size_t number) {
  summary.add("span", "number").text(std::to_string(number));
  summary.text(" ").add("span", "badge").text(status_of(finding) + kind_of(finding));
  summary.text(" ").add("code", "rule").text(finding.rule);
  summary.text(" ").add("span", "extent").text(extent_of(finding));
  const Headline headline = headline_of(finding);
  Element line = summary.text(" ").add("span", "headline");
  line.add("b").text(headline.label).text(": ");
  if (headline.is_own) return put_prose(line, headline.text);
  line.text(headline.text);
}

void put_context(Element list, const Finding& finding) {
  if (!finding.when.empty()) add_fact(list, "When").text(finding.when);
  if (!finding.effect.empty()) add_fact(list, "Effect").text(finding.effect);
  if (!finding.hint.empty() && !finding.description.empty()) {
    add_fact(list, "Problem").text(finding.description);
  }
  const Rule* const rule = find_rule(finding.rule);
  if (rule != nullptr && headline_of(finding).text != printable(rule->text)) {
    put_prose(add_fact(list, "Rule"), rule->text);
  }
  if (finding.cases_by_rule.size() > 1) {
    Element rules = add_fact(list, "Breaks");
    for (const auto& [id, count] : finding.cases_by_rule) {
      Element entry = rules.add("span", "pair");
      entry.add("code").text(id);
      entry.text(" " + with_commas(count));
      rules.text(" ");
    }
  }
  put_log(list, finding.log);
}

void put_example(Element card, Element context, const Example& example) {
  add_fact(context, "Example").text(origin_of(example));
  if (!example.catches.empty()) add_fact(context, "Aimed at").text(example.catches);
  const auto earlier =
      std::span(example.earlier).last(std::min(example.earlier.size(), kMostEarlier));
  std::string requests;
  std::size_t id = 0;
  for (const Request& request : earlier) {
    const Line line = one_line(lay_out_request(request, Detail::without));
    Element fact = add_fact(context, "Sent earlier").add("code");
    fact.text(fmt::format("{} {}", request.operation->name, line.text));
    requests += pasteable(request, ++id) + "\n";
  }
  put_fields(card, example);

  Element list = card.add("dl");
  if (example.nearest_passing) {
    add_fact(list, "Passes")
        .add("code")
        .text(describe_passing_request(example.request, *example.nearest_passing));
  }
  if (example.written) put_log(list, example.written->log);
  put_log(list, example.actual.log);
  if (!example.rerun.empty()) {
    add_fact(list, "Run it again").add("pre", "command").lines(shell_words(example.rerun));
  }
  add_fact(list, "Request")
      .add("pre", "command")
      .lines(requests + pasteable(example.request, ++id));
}

}  // namespace

void put_findings(Element parent, const Results& results) {
  if (results.findings.empty()) return;
  Element section = add_section(parent, "findings", "Findings");
  section.add("p", "lead").text("Each finding gathers the failures that one mistake accounts for.");
  std::size_t number = 0;
  std::size_t size = 0;
  for (const Finding& finding : results.findings) {
    Element card = section.add("details", finding.known ? "item card known" : "item card failed");
    card.set("id", fmt::format("finding-{}", ++number));
    if (!finding.known && number <= kMostOpen) card.set("open", "");
    put_summary(card.add("summary"), finding, number);
    if (size > kMostBytesInFull) {
      card.add("p").text("The page is full. --json has this example.");
      continue;
    }
    Element context = card.add("dl");
    put_context(context, finding);
    if (finding.example) put_example(card, context, *finding.example);
    size += card.html().size();
  }
}

}  // namespace wirecheck::html
