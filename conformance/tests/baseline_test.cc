#include "runner/gate/baseline.h"

#include <gtest/gtest.h>

namespace wirecheck {
namespace {

TEST(CompareVerdicts, OrdersTheSeverities) {
  const Verdict ascending[] = {{},
                               {.tolerances = {"plus-sign"}},
                               {"msg.frame.layout", Harm::deviation},
                               {"msg.frame.layout", Harm::lost_data},
                               {"msg.frame.layout", Harm::crash}};
  for (const Verdict& before : ascending) {
    for (const Verdict& after : ascending) {
      EXPECT_EQ(compare_verdicts(before, after), &after > &before   ? Change::worse
                                                 : &after < &before ? Change::better
                                                                    : Change::same);
    }
  }
}

TEST(CompareVerdicts, CountsEachAddedToleranceAsWorse) {
  const Verdict one{.tolerances = {"plus-sign"}}, other{.tolerances = {"text-only"}};
  const Verdict both{.tolerances = {"plus-sign", "text-only"}};
  EXPECT_EQ(compare_verdicts(one, other), Change::worse);
  EXPECT_EQ(compare_verdicts(one, both), Change::worse);
  EXPECT_EQ(compare_verdicts(both, one), Change::better);
}

TEST(CompareVerdicts, IgnoresTheRuleOfAFailure) {
  EXPECT_EQ(compare_verdicts({"msg.frame.layout"}, {"msg.length.digits"}), Change::same);
}

}  // namespace
}  // namespace wirecheck
