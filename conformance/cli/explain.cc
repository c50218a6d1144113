#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cases/case.h"
#include "cli/arguments.h"
#include "core/protocol.h"
#include "core/spec.h"
#include "reports/comparison.h"
#include "support/escape.h"
#include "support/hex.h"
#include "support/split.h"
#include "support/user_error.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

constexpr std::size_t kMostListed = 12;
constexpr std::size_t kLargestExample = 400;

void print_parts(const Parts& parts) {
  constexpr std::size_t kMostBytes = 16;
  for (const Part& part : parts) {
    const std::string label =
        fmt::format("{}{}", part.role == Part::Role::field ? "" : "  ", part.label);
    if (part.is_token) {
      fmt::print("  {:<10} {}\n", label, escape(part.bytes));
      continue;
    }
    std::string hex;
    for (const char byte : Bytes(part.bytes).substr(0, kMostBytes)) hex += " " + to_hex({&byte, 1});
    fmt::print("  {:<10} {:<28} {}{}\n", label, quote(part.bytes, 80), hex,
               part.bytes.size() > kMostBytes ? " ..." : "");
  }
}

void print_answer(const std::string& title, const Operation& operation, const Reply& reply) {
  const Parts parts = lay_out_reply(operation, reply, Detail::with);
  fmt::print("\n{}{}\n", title, parts.empty() ? ": " + one_line(reply, parts).text : "");
  print_parts(parts);
}

void print_case(const Request& request, const std::vector<ToleratedAnswer>& tolerated) {
  fmt::print("\ninput of {}\n", request.operation->name);
  print_parts(lay_out_request(request, Detail::with));
  print_answer("expected", *request.operation, request.reference_answer());
  for (const auto& [tolerances, answer] : tolerated) {
    print_answer(fmt::format("tolerated as {}", fmt::join(tolerances, " and ")), *request.operation,
                 answer);
  }
  fmt::print("\nrequest\n{}\n", request_line(request));
}

// With the spec's terms that it uses, and those that they use, so that it stands alone.
void print_with_terms(std::string text) {
  for (std::vector<Term> unused = all_terms();;) {
    const std::string words = lowercase_ascii(text);
    const auto term = std::ranges::find_if(unused, [&](const Term& candidate) {
      return words.contains(lowercase_ascii(candidate.name));
    });
    if (term == unused.end()) break;
    text += fmt::format("  {}: {}\n", term->name, term->meaning);
    unused.erase(term);
  }
  fmt::print("{}", text);
}

std::string rule_text(const Rule& rule) {
  return fmt::format("{} ({}, {}{})\n{}\n", rule.id, rule.required ? "required" : "recommended",
                     rule.unit_test_only ? "which no request can show, " : "", rule.page,
                     rule.text);
}

std::string tolerance_text(const Tolerance& tolerance) {
  return fmt::format("{} (a tolerance of {})\n{}\n", tolerance.name,
                     fmt::join(tolerance.rules, ", "), tolerance.answer);
}

void print_list(std::string_view title, const std::vector<std::string_view>& ids) {
  if (ids.empty()) return;
  fmt::print("\n{}\n", title);
  for (const std::string_view id : std::span(ids).first(std::min(ids.size(), kMostListed))) {
    fmt::print("  {}\n", id);
  }
  if (ids.size() > kMostListed) fmt::print("  and {} more\n", ids.size() - kMostListed);
}

void explain_rule(const Rule& rule) {
  std::string text = rule_text(rule);
  for (const Tolerance& tolerance : all_tolerances()) {
    if (std::ranges::contains(tolerance.rules, rule.id))
      text += fmt::format("Tolerated as {}: {}\n", tolerance.name, tolerance.answer);
  }
  print_with_terms(text);

  const Vector* example = nullptr;
  std::vector<std::string_view> ids;
  for (const Vector& vector : golden_vectors()) {
    if (vector.rule != rule.id) continue;
    if (example == nullptr || example->request.size() > kLargestExample) example = &vector;
    ids.push_back(vector.id);
  }
  if (example == nullptr) return;
  fmt::print("\nFor example, {}\n", example->id);
  print_case(example->request, example->tolerated);
  print_list("vectors", ids);
}

UserError unknown_id(const std::string& id) {
  std::vector<std::string_view> similar;
  const auto consider = [&](std::string_view name) {
    if (name.contains(id) && similar.size() < kMostListed) similar.push_back(name);
  };
  for (const Rule& rule : all_rules()) consider(rule.id);
  for (const Tolerance& tolerance : all_tolerances()) consider(tolerance.name);
  for (const Vector& vector : golden_vectors()) consider(vector.id);
  return UserError(fmt::format("no rule, tolerance or case is called {}{}{}", quote(id),
                               similar.empty() ? "" : "; did you mean one of these?\n  ",
                               fmt::join(similar, "\n  ")));
}

int explain_command(const std::string& typed) {
  const std::string id = lowercase_ascii(typed);
  const auto vector = std::ranges::find(golden_vectors(), id, &Vector::id);
  if (vector != golden_vectors().end()) {
    fmt::print("{}\nCatches: {}\n\n", vector->id, vector->catches);
    print_with_terms(rule_text(*find_rule(vector->rule)));
    print_case(vector->request, vector->tolerated);
  } else if (const std::optional<Recipe> recipe = Recipe::from_id(id)) {
    const Request request = recipe->generate();
    fmt::print("{}\n\n", id);
    print_with_terms(rule_text(*find_rule(request.subject())));
    print_case(request, {});
  } else if (const Rule* const rule = find_rule(id)) {
    explain_rule(*rule);
  } else if (const Tolerance* const tolerance = find_tolerance(id)) {
    print_with_terms(tolerance_text(*tolerance));
  } else {
    throw unknown_id(id);
  }
  return 0;
}

}  // namespace

void add_explain(CLI::App& root, Invocation& call) {
  const auto id = std::make_shared<std::string>();
  CLI::App& app =
      *root.add_subcommand("explain", "Show a rule, a tolerance or a case, byte by byte");
  app.add_option("id", *id, "As a report names it")->required()->type_name("");
  app.footer(fmt::format("Examples:\n  wirecheck explain {}\n  wirecheck explain {}",
                         all_tolerances()[0].rules[0], all_tolerances()[0].name));
  app.callback([id, &call] { call.status = explain_command(*id); });
}

}  // namespace wirecheck
