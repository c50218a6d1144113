#include "diagnosis/statement.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/lists.h"
#include "support/split.h"

namespace wirecheck {
namespace {

// The words for each label that an operation's plain requests have.
struct Nouns {
  explicit Nouns(const Operation& operation) {
    for (const Request& specimen : specimens_of(operation)) {
      const Content content(specimen);
      const std::string_view group = content.shape.group.name;
      for (std::size_t i = 0; i < content.values.size(); ++i) {
        const Field& field = content.field_at(i);
        of[field.name] =
            i < content.shape.fields.size()
                ? std::string(field.name)
                : fmt::format("a {} {}", group.substr(0, group.size() - 1), field.name);
        if (!field.is_token() && !field.plain) texts.insert(field.name);
      }
    }
    for (const Field& field : operation.results.fields) {
      if (field.encoding != nullptr) of.try_emplace(field.name, "the right output");
    }
    if (operation.encoding() != nullptr)
      of.try_emplace(operation.arguments.fields.back().name, "the input");
  }

  std::string operator()(std::string_view label) const {
    return of.contains(label) ? of.at(label) : fmt::format("the {}", label);
  }

  std::map<std::string_view, std::string> of;
  std::set<std::string_view> texts;
};

// The operations in which the same phrase holds of the same labels, as far as each has them.
struct Scope {
  std::vector<const Operation*> operations;
  std::vector<std::string> nouns;
  std::map<std::string_view, bool> has;
  bool covers_all_text = true;
  Clauses clauses;

  bool absorbs(const Clauses& more) {
    const Nouns names(*more[0].operation);
    std::map<std::string_view, bool> here;
    for (const auto& [label, noun] : names.of) here[label] = false;
    for (const Clause& clause : more)
      here[clause.traits.empty() ? "" : clause.traits[0].label] = true;
    if (std::ranges::any_of(here, [&](const auto& one) {
          return has.contains(one.first) && has[one.first] != one.second;
        })) {
      return false;
    }
    for (const Clause& clause : more) {
      const std::string_view label = clause.traits.empty() ? "" : clause.traits[0].label;
      if (!label.empty()) add_once(nouns, names(label));
    }
    covers_all_text &=
        std::ranges::all_of(names.texts, [&](std::string_view label) { return here[label]; });
    has.merge(here);
    operations.push_back(more[0].operation);
    clauses.insert(clauses.end(), more.begin(), more.end());
    return true;
  }

  // What only some of the clauses need is said of them all.
  void agree_on_flaws() {
    const auto needs_it = [](const Clause& clause) {
      return std::ranges::contains(clause.traits, kWellFormed, &Trait::phrase);
    };
    if (std::ranges::none_of(clauses, needs_it)) return;
    for (Clause& clause : clauses) {
      if (!needs_it(clause)) clause.traits.push_back(flaw_trait(""));
    }
  }

  std::string text() const {
    std::vector<std::string> phrases, names;
    const Nouns noun_of(*operations[0]);
    for (const Trait& trait : clauses[0].traits) {
      const std::string noun = !phrases.empty()                      ? noun_of(trait.label)
                               : covers_all_text && nouns.size() > 3 ? "any field"
                                                                     : listed(nouns, "or");
      add_once(phrases, trait.label.empty() ? trait.phrase : noun + " " + trait.phrase);
    }
    if (phrases.size() == 1 && phrases[0] == kWellFormed) phrases = {"on any well-formed input"};
    for (const Operation* operation : operations) names.emplace_back(operation->name);
    return (phrases.empty() ? "on any input" : listed(phrases, "and")) + ", in " +
           listed(names, "and");
  }
};

}  // namespace

std::vector<Statement> statements_of(const Clauses& clauses) {
  // By format and by what is said, apart from the first label; and then by operation.
  std::map<std::string, std::map<const Operation*, Clauses>> sorted;
  for (const Clause& clause : clauses) {
    std::string said(clause.operation->format);
    for (const Trait& trait : clause.traits) {
      if (trait.phrase != kWellFormed)
        said +=
            fmt::format(" {} {};", &trait == clause.traits.data() ? "" : trait.label, trait.phrase);
    }
    sorted[said][clause.operation].push_back(clause);
  }
  std::vector<Statement> statements;
  for (const auto& [said, by_operation] : sorted) {
    std::vector<Scope> scopes;
    for (const auto& here : by_operation) {
      if (std::ranges::any_of(scopes, [&](Scope& scope) { return scope.absorbs(here.second); }))
        continue;
      scopes.emplace_back().absorbs(here.second);
    }
    for (Scope& scope : scopes) {
      scope.agree_on_flaws();
      statements.push_back({scope.text(), scope.clauses});
    }
  }
  return statements;
}

}  // namespace wirecheck
