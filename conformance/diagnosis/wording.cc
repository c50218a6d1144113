#include "diagnosis/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "diagnosis/statement.h"
#include "support/escape.h"
#include "support/split.h"

namespace wirecheck {

constexpr std::size_t kMostStatements = 3;

std::string describe_effect(const std::vector<Effect>& effects, std::string_view subject) {
  const std::string_view label = effects[0].label;
  return (label.empty() || label == subject ? "" : fmt::format("{}: ", label)) +
         common_phrase(effects);
}

std::string describe_effects(const Mistake& mistake) {
  const Lead& lead = mistake[0]->lead;
  const std::vector<Trait>& traits = lead.clauses[0].traits;
  std::vector<std::string> phrases = {
      describe_effect(lead.effects, traits.empty() ? "" : traits[0].label)};
  const auto add = [&](const Effect& effect) {
    const std::string& phrase = effect.phrases.back();
    const std::string named =
        effect.kind == "form" ? fmt::format("the {} is wrong", effect.label) : phrase;
    if (!std::ranges::contains(lead.effects[0].phrases, phrase) &&
        !std::ranges::contains(phrases, named))
      phrases.push_back(named);
  };
  for (const Trail* trail : mistake) {
    if (!trail->lead.effects.empty()) add(trail->lead.effects[0]);
    std::ranges::for_each(trail->lead.effects_elsewhere, add);
  }
  if (phrases.size() > 3) {
    phrases.resize(3);
    phrases.emplace_back("it fails otherwise");
  }
  return fmt::to_string(fmt::join(phrases, "; or "));
}

// The statement about the example first, and then those that cover most of what is left.
void describe_condition(const Mistake& mistake, std::vector<const Evidence::Sample*> failures,
                        Evidence& evidence, Finding& finding) {
  Clauses all;
  for (const Trail* trail : mistake)
    all.insert(all.end(), trail->lead.clauses.begin(), trail->lead.clauses.end());
  std::vector<Statement> statements = statements_of(all);
  const View example(finding.example->request);
  const auto covers = [&](const Statement& statement) {
    return [&](const Evidence::Sample* sample) {
      return std::ranges::any_of(statement.clauses,
                                 [&](const Clause& one) { return evidence.meets(*sample, one); });
    };
  };
  std::vector<std::string> texts;
  Clauses said;
  while (texts.size() < kMostStatements && !statements.empty()) {
    const auto worth = [&](const Statement& one) {
      return std::pair(texts.empty() && any_holds(one.clauses, example),
                       std::ranges::count_if(failures, covers(one)));
    };
    std::vector<decltype(worth(statements[0]))> worths(statements.size());
    std::ranges::transform(statements, worths.begin(), worth);
    const auto best = statements.begin() + (std::ranges::max_element(worths) - worths.begin());
    if (std::erase_if(failures, covers(*best)) == 0 && !texts.empty()) break;
    // Cases that an earlier statement covers would flatter this one.
    const Evidence::Score score = evidence.score(best->clauses, said);
    texts.push_back(best->text +
                    (score.passed == 0
                         ? ""
                         : fmt::format(" ({} of {} such cases fail)", with_commas(score.failed),
                                       with_commas(score.failed + score.passed))));
    said.insert(said.end(), best->clauses.begin(), best->clauses.end());
    statements.erase(best);
  }
  if (!failures.empty()) texts.push_back("in " + counted(failures.size(), "other case"));
  finding.when = fmt::to_string(fmt::join(texts, "; or "));
  finding.meets = [said](const Request& request) { return any_holds(said, View(request)); };
}

}  // namespace wirecheck
