#include "cases/recipe.h"

#include <fmt/format.h>

#include <utility>

#include "cases/fixed.h"
#include "cases/twins.h"
#include "support/split.h"

namespace wirecheck {
namespace {

constexpr std::string_view kKindNames[] = {"generated", "fixed", "cycle"};
constexpr std::uint64_t kNumbersOfAKind = 1'000'000;

Choices choices_for(const Recipe& recipe) {
  return {mix(digest(recipe.operation->name, mix(recipe.seed)) + recipe.number), recipe.max_size};
}

Request draw(const Recipe& recipe) {
  Choices choices = choices_for(recipe);
  return {recipe.operation, recipe.operation->generate(choices)};
}

// Several cases in a row come from one, which is therefore kept.
const Request& draw_again(const Recipe& recipe) {
  thread_local std::pair<Recipe, Request> latest;
  if (latest.first != recipe) latest = {recipe, draw(recipe)};
  return latest.second;
}

// The operations of a format take turns to give all of them a case.
const Operation& donor_for(const Operation& operation, std::uint64_t round) {
  const Operation* first = &operation;
  const Operation* end = first;
  const Table table = all_operations();
  while (first != table.data() && first[-1].format == operation.format) --first;
  while (end != table.data() + table.size() && end->format == operation.format) ++end;
  return first[round % (end - first)];
}

}  // namespace

bool Recipe::exists() const {
  return kind == Kind::fixed ? number < FixedCases::of(*operation).size(/*large=*/true)
                             : max_size <= kLargestMaxSize;
}

Request Recipe::generate() const {
  if (kind == Kind::fixed) return FixedCases::of(*operation).at(number);
  if (kind == Kind::cycle) return cycle_case(*operation, seed, number);
  const std::uint64_t round = number / cases_in_a_round(*operation);
  const std::size_t place = number % cases_in_a_round(*operation);
  if (place + 1 < operation->share) return draw(*this);
  if (place + 1 == operation->share) return draw_again(*this);
  if (place < operation->share + kTwins) {
    Choices choices = choices_for(*this);
    // Now and then of one from long ago, which a cache may have kept, or dropped by half.
    const std::uint64_t ago = place + 1 == operation->share + kTwins && choices.one_in(3)
                                  ? std::min<std::uint64_t>(round, 1 << choices.below(9))
                                  : 0;
    return twin_of(
        draw_again({operation, seed,
                    ((round - ago) * cases_in_a_round(*operation)) + operation->share - 1,
                    max_size}),
        choices);
  }
  return transplant(draw_again({&donor_for(*operation, round), ~seed, round, max_size}),
                    *operation);
}

std::string Recipe::stem() const {
  return fmt::format("{}/{}-{}", operation->name, kKindNames[std::to_underlying(kind)],
                     kind == Kind::fixed ? "" : fmt::format("{}-", seed));
}

std::string Recipe::id() const {
  return fmt::format("{}{}{}", stem(), number,
                     max_size == kDefaultMaxSize ? "" : fmt::format("-{}", max_size));
}

std::optional<Recipe> Recipe::from_id(std::string_view id) {
  std::string_view rest = id;
  Recipe recipe{find_operation(get_token(rest, '/'))};
  if (recipe.operation == nullptr || rest.empty()) return std::nullopt;
  const auto* const name = std::ranges::find(kKindNames, get_token(rest, '-').substr(1));
  if (name == std::end(kKindNames)) return std::nullopt;
  recipe.kind = static_cast<Kind>(name - kKindNames);
  const auto get_number = [&] { return parse_number<std::uint64_t>(get_token(rest, '-')); };
  if (recipe.kind != Kind::fixed) recipe.seed = get_number().value_or(0);
  recipe.number = get_number().value_or(0);
  if (recipe.kind == Kind::generated) recipe.max_size = get_number().value_or(kDefaultMaxSize);
  return recipe.exists() && recipe.id() == id ? std::optional(recipe) : std::nullopt;
}

std::optional<std::uint64_t> Recipe::number_in_run() const {
  if (seed != kSeedOfRun || max_size != kDefaultMaxSize || number >= kNumbersOfAKind)
    return std::nullopt;
  return (static_cast<std::uint64_t>(kind) * kNumbersOfAKind) + number;
}

Recipe Recipe::in_run(const Operation& operation, std::uint64_t number) {
  return {.operation = &operation,
          .number = number % kNumbersOfAKind,
          .kind = static_cast<Kind>(number / kNumbersOfAKind % std::size(kKindNames))};
}

}  // namespace wirecheck
