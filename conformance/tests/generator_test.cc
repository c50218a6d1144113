#include <map>
#include <set>

#include "cases/fixed.h"
#include "cases/plan.h"
#include "cases/twins.h"
#include "core/protocol.h"
#include "core/spec.h"
#include "diagnosis/record.h"
#include "support.h"

namespace wirecheck {
namespace {

Plan plan_of(const Selection& selection) {
  std::vector<const Operation*> operations;
  for (const Operation& operation : all_operations()) operations.push_back(&operation);
  return {selection, {}, {operations, /*large_requests=*/true}};
}

// Both compilers run this. A change to a generator changes the figure, and that is fine; a figure
// that depends on the compiler means that an expression draws twice.
TEST(Generator, ASeedGivesTheSameCasesEverywhere) {
  const Plan plan = plan_of({.seed = 42, .generated = 20'000, .max_size = 1000});
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < plan.size(); ++i)
    hash = digest(request_line(plan.at(i).request), hash);
  EXPECT_EQ(hash, 16642737224961712130U);
}

TEST(FixedCases, HaveEachFormatErrorOfTheVectorsAtALargeSize) {
  std::set<std::pair<std::string_view, std::string_view>> missing;
  for (const Vector& vector : golden_vectors())
    missing.emplace(vector.request.operation->name, Content(vector.request).flaw);
  for (const Operation& operation : all_operations()) {
    const FixedCases& cases = FixedCases::of(operation);
    for (std::size_t number = 0; number < cases.size(/*large=*/false); ++number) {
      const Request request = cases.at(number);
      if (request.size() >= 1 << 20) missing.erase({operation.name, Content(request).flaw});
    }
  }
  // These are errors of being too short.
  constexpr std::string_view kShortEnvelope = "the envelope is too short to hold the block's size";
  EXPECT_EQ(missing, (decltype(missing){{"file.read", "the file ends inside its header"},
                                        {"rs.deliver", kShortEnvelope},
                                        {"rs.open", kShortEnvelope}}));
}

TEST(Generator, MakesOnlyRequestsThatTheProtocolAllows) {
  const Plan plan = plan_of({.seed = 7, .generated = 20'000, .max_size = kLargestMaxSize});
  std::size_t largest = 0;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    const Case made = plan.at(i);
    ASSERT_EQ(find_flaw(made.request), std::nullopt) << made.id();
    ASSERT_NE(find_rule(made.request.subject()), nullptr) << made.id();
    ASSERT_LE(made.request.arguments.size(), 2 + (2 * 4200)) << made.id();
    largest = std::max(largest, made.request.size());
  }
  EXPECT_GT(largest, 500'000);
  EXPECT_LT(largest, kMaxRequestSize / 2);
}

TEST(Generator, AnIdIsEnoughToMakeTheCaseAgain) {
  const Case made = plan_of({.seed = UINT64_MAX, .generated = 1000, .max_size = 8}).at(777);
  EXPECT_EQ(plan_of({.only = {made.id()}}).size(), 1);
  EXPECT_EQ(plan_of({.only = {made.id()}}).at(0).request, made.request);
}

TEST(FixedCases, ReachTheLimitsOfTheProtocolInEveryField) {
  for (const Operation& operation : all_operations()) {
    const FixedCases& cases = FixedCases::of(operation);
    // By form and field.
    std::map<std::string, std::size_t> longest;
    std::size_t most_rows = 0, longest_line = 0;
    for (std::size_t i = 0; i < cases.size(/*large=*/false); ++i) {
      const Request request = cases.at(i);
      ASSERT_EQ(find_flaw(request), std::nullopt) << operation.name << i;
      if (request.size() < 100'000) continue;
      longest_line = std::max(longest_line, request_line(request, UINT32_MAX).size());
      const Content content(request);
      most_rows = std::max(most_rows, content.rows());
      for (std::size_t at = 0; at < content.values.size(); ++at) {
        std::size_t& size = longest[std::string(content.field_at(at).name)];
        size = std::max(size, content.values[at].size());
      }
    }
    const Content plain(specimens_of(operation)[0]);
    for (std::size_t at = 0; at < plain.values.size(); ++at) {
      const Field& field = plain.field_at(at);
      if (field.is_token() || field.most < SIZE_MAX) continue;
      EXPECT_GT(longest[std::string(field.name)], field.bulk ? 3'000'000 : 1 << 20)
          << operation.name << field.name;
    }
    EXPECT_EQ(most_rows > 10'000, plain.rows() > 0) << operation.name;
    EXPECT_THAT(kMaxRequestSize - longest_line, testing::Lt(1000)) << operation.name;
    EXPECT_GT(cases.at(cases.size(/*large=*/false)).size(), 1 << 24) << operation.name;
  }
}

TEST(Content, GivesBackTheRequestThatItCameFrom) {
  const Plan plan = plan_of({.seed = 3, .generated = 20'000, .max_size = 300});
  for (std::size_t i = 0; i < plan.size(); ++i) {
    const Case made = plan.at(i);
    const Content content(made.request);
    ASSERT_EQ(content.assemble(content.values), made.request) << made.id();
  }
}

TEST(Cycles, ReturnAfterExactlyTheirPeriodAndNoSooner) {
  for (const auto& [first, period] :
       {std::pair<std::size_t, std::size_t>(0, 1 << 8), {kShortCycle, 1 << 16}}) {
    std::map<std::string, std::size_t> seen;
    std::set<std::size_t> distances;
    for (std::size_t i = 0; i < period + 64; ++i) {
      const Request request = cycle_case(*find_operation("rs.seal"), 9, first + i);
      const auto [earlier, is_new] = seen.emplace(request.arguments[2], i);
      if (!is_new) distances.insert(i - earlier->second);
    }
    EXPECT_EQ(distances, (std::set{period - 1, period}));
  }
}

TEST(Plan, TwinsStayTogetherInAShard) {
  const Operation& operation = *find_operation("msg.validate");
  const Plan plan({.shard = {1, 3}}, {}, {{&operation}});
  for (std::size_t i = 1; i < plan.size(); ++i) {
    const Recipe recipe = plan.at(i).recipe;
    const std::size_t unit = recipe.kind == Recipe::Kind::fixed   ? FixedCases::kRun
                             : recipe.kind == Recipe::Kind::cycle ? kShortCycle
                                                                  : cases_in_a_round(operation);
    if (recipe.number % unit != 0) {
      ASSERT_EQ(plan.at(i - 1).recipe.number + 1, recipe.number);
    }
  }
}

TEST(Plan, ShardsAreDisjointAndMakeTheWhole) {
  const auto ids_of = [](Shard shard) {
    const Plan plan({.shard = shard, .generated = 1001, .max_size = 8}, golden_vectors(),
                    {{find_operation("rs.open"), find_operation("msg.frame")}});
    std::multiset<std::string> ids;
    for (std::size_t i = 0; i < plan.size(); ++i) ids.insert(plan.at(i).id());
    return ids;
  };
  std::multiset<std::string> united;
  for (std::size_t index = 0; index < 7; ++index) united.merge(ids_of({index, 7}));
  EXPECT_EQ(united, ids_of({}));
  EXPECT_EQ(std::set(united.begin(), united.end()).size(), united.size());
}

TEST(Plan, OfRunFitsInWhatADiagnosisKeeps) {
  Offer everything{.large_requests = true};
  for (const Operation& operation : all_operations()) everything.operations.push_back(&operation);
  EXPECT_LT(Plan({}, golden_vectors(), everything).size(), kMostCasesKept);
}

}  // namespace
}  // namespace wirecheck
