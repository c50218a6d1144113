#include "cases/plan.h"

#include <algorithm>
#include <set>

#include "cases/fixed.h"
#include "cases/twins.h"
#include "support/escape.h"
#include "support/glob.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

// Sized so that `run` takes a few seconds with the Python example port.
constexpr std::size_t kRoundsOfRun = 400;
// How many rounds `fuzz` sends before each long cycle. It then has one for each operation.
constexpr std::size_t kRoundsBetweenCycles = 500;
// The most content that a cycle's case has.
constexpr std::size_t kLeastSizeForCycles = 128;

// The globs of one option, which remember whether they matched anything.
class Globs {
 public:
  explicit Globs(const std::vector<std::string>& globs)
      : globs_(globs), unused_(globs.begin(), globs.end()) {}

  bool match(std::initializer_list<std::string_view> names) {
    bool matched = false;
    for (const std::string& glob : globs_) {
      if (std::ranges::none_of(names, [&](auto name) { return glob_matches(glob, name); }))
        continue;
      matched = true;
      unused_.erase(glob);
    }
    return matched;
  }

  void check_all_used(const std::string& option, const std::string& complaint) const {
    if (!unused_.empty()) throw UserError(option + " " + quote(*unused_.begin()) + " " + complaint);
  }

 private:
  const std::vector<std::string>& globs_;
  std::set<std::string> unused_;
};

}  // namespace

bool Selection::takes(const Case& one) const {
  const std::string id = one.id();
  const std::string_view operation = one.request.operation->name;
  return (only.empty() || Globs(only).match({id, operation})) &&
         !Globs(skip).match({id, operation});
}

Plan::Plan(const Selection& selection, std::span<const Vector> vectors, const Offer& offer,
           std::vector<Case> first)
    : selection_(selection), listed_(std::move(first)) {
  Globs only(selection.only);
  Globs skip(selection.skip);
  const auto selects = [&](bool possible, std::initializer_list<std::string_view> names) {
    const bool skipped = skip.match(names);
    return possible && (only.match(names) || selection.only.empty()) && !skipped;
  };
  const auto is_offered = [&](const Request& request) { return offer.takes(request); };

  for (const Vector& vector : vectors) {
    const bool possible =
        is_offered(vector.request) && std::ranges::all_of(vector.after, is_offered);
    if (!selects(possible, {vector.id, vector.rule, vector.request.operation->name})) continue;
    if (!takes_next_unit()) continue;
    std::size_t steps_left = vector.after.size();
    for (const Request& request : vector.after) {
      listed_.push_back({listed_.size(), request, &vector, {}, steps_left--});
    }
    listed_.push_back({listed_.size(), vector.request, &vector});
  }
  for (const std::string& id : selection.only) {
    const std::optional<Recipe> recipe = Recipe::from_id(id);
    if (!recipe) continue;
    const Request request = recipe->generate();
    if (selects(is_offered(request), {id, recipe->operation->name}) && takes_next_unit()) {
      listed_.push_back({listed_.size(), request, nullptr, *recipe});
    }
  }
  for (const std::string& id : selection.skip) {
    const std::optional<Recipe> recipe = Recipe::from_id(id);
    if (recipe && skip.match({id})) skipped_.push_back(*recipe);
  }
  size_ = listed_.size();

  std::vector<const Operation*> generating, cycling;
  for (const Operation& operation : all_operations()) {
    const auto selects_all = [&](Recipe::Kind kind) {
      const std::string stem = Recipe{&operation, selection.seed, 0, 0, kind}.stem();
      const Bytes unseeded = Bytes(stem).substr(0, stem.find('-', operation.name.size()) + 1);
      return selects(std::ranges::contains(offer.operations, &operation),
                     {operation.name, stem, unseeded});
    };
    if (!selection.generated && selects_all(Recipe::Kind::fixed)) {
      add_stretch(FixedCases::of(operation).size(offer.large_requests), FixedCases::kRun,
                  [&operation](std::size_t number) {
                    return Recipe{
                        .operation = &operation, .number = number, .kind = Recipe::Kind::fixed};
                  });
    }
    if (selects_all(Recipe::Kind::cycle) && selection.max_size >= kLeastSizeForCycles)
      cycling.push_back(&operation);
    if (selects_all(Recipe::Kind::generated)) generating.push_back(&operation);
  }
  only.check_all_used("--only", "selects no case of the operations that the adapter offers");
  skip.check_all_used("--skip", "matches no case");

  const auto add_to_round = [&](const Operation* operation, std::size_t number) {
    round_.push_back({operation, selection.seed, number, selection.max_size});
  };
  for (const Operation* operation : generating) {
    for (std::size_t i = 0; i < operation->share + kTwins; ++i) add_to_round(operation, i);
  }
  for (const Operation* operation : generating) add_to_round(operation, operation->share + kTwins);
  std::ranges::reverse(generating);
  for (const Operation* operation : generating)
    add_to_round(operation, operation->share + kTwins + 1);
  generated_ = 0;
  add_rounds(kRoundsOfRun);
  for (const Operation* operation : cycling) add_cycle(*operation, 0, kShortCycle);
  if (selection.generated) {
    for (const Operation* operation : cycling) {
      add_rounds(kRoundsBetweenCycles);
      add_cycle(*operation, kShortCycle, kLongCycle);
    }
    add_rounds(*selection.generated / std::max<std::size_t>(round_.size(), 1) + 1);
  }
  if (size() == 0) throw UserError("no case is selected");
}

Plan::Plan(std::vector<Request> requests) : size_(requests.size()) {
  for (Request& request : requests) listed_.push_back({listed_.size(), std::move(request)});
}

void Plan::add_stretch(std::size_t cases, std::size_t unit_size,
                       const std::function<Recipe(std::size_t)>& recipe) {
  if (selection_.generated) cases = std::min(cases, *selection_.generated - generated_);
  if (cases == 0) return;
  const auto [index, count] = selection_.shard;
  const std::size_t units = (cases + unit_size - 1) / unit_size;
  const std::size_t first = (index + count - (units_ % count)) % count;
  if (first < units) {
    stretches_.push_back({size_, first, unit_size, generated_, recipe});
    size_ += ((units - first - 1) / count + 1) * unit_size;
    // The last unit can be cut short.
    if ((units - first - 1) % count == 0) size_ -= (units * unit_size) - cases;
  }
  units_ += units;
  generated_ += cases;
}

void Plan::add_rounds(std::size_t count) {
  add_stretch(
      count * round_.size(), round_.size(), [round = round_, first = rounds_](std::size_t index) {
        Recipe recipe = round[index % round.size()];
        recipe.number += (first + (index / round.size())) * cases_in_a_round(*recipe.operation);
        return recipe;
      });
  rounds_ += count;
}

void Plan::add_cycle(const Operation& operation, std::size_t first, std::size_t count) {
  add_stretch(count, count, [&operation, first, seed = selection_.seed](std::size_t index) {
    return Recipe{.operation = &operation,
                  .seed = seed,
                  .number = first + index,
                  .kind = Recipe::Kind::cycle};
  });
}

const Plan::Stretch& Plan::stretch_at(std::size_t position) const {
  return *(std::ranges::upper_bound(stretches_, position, {}, &Stretch::begin) - 1);
}

std::size_t Plan::index_at(const Stretch& stretch, std::size_t position) const {
  const std::size_t local = position - stretch.begin;
  const std::size_t unit =
      stretch.first_unit + (local / stretch.unit_size * selection_.shard.count);
  return (unit * stretch.unit_size) + (local % stretch.unit_size);
}

Case Plan::at(std::size_t position) const {
  if (position < listed_.size()) return listed_[position];
  const Stretch& stretch = stretch_at(position);
  const Recipe recipe = stretch.recipe(index_at(stretch, position));
  return {position, recipe.generate(), nullptr, recipe};
}

const Operation* Plan::operation_at(std::size_t position) const {
  if (position < listed_.size()) return listed_[position].request.operation;
  const Stretch& stretch = stretch_at(position);
  return stretch.recipe(index_at(stretch, position)).operation;
}

bool Plan::skips(const Case& planned) const {
  return std::ranges::contains(skipped_, planned.recipe);
}

std::vector<Case> Plan::get_cases(History range) const {
  std::vector<Case> cases;
  for (std::size_t position = range.begin; position < range.end; ++position) {
    if (Case planned = at(position); !skips(planned)) cases.push_back(std::move(planned));
  }
  return cases;
}

std::size_t Plan::generated_up_to(std::size_t position) const {
  if (position < listed_.size()) return 1;
  const Stretch& stretch = stretch_at(position);
  return stretch.generated_before + index_at(stretch, position) + 1;
}

}  // namespace wirecheck
