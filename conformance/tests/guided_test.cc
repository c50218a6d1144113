#include <set>

#include "generator/choices.h"
#include "guided/constants.h"
#include "guided/oracle.h"
#include "support.h"

namespace wirecheck::guided {
namespace {

using namespace std::literals;
using testing::HasSubstr;
using testing::IsSupersetOf;

TEST(Constants, AreStringsNumbersAndListsOfBytes) {
  EXPECT_THAT(constants_in(R"(if k == "a\"b\x00\n" || k == `c\d` || n == 0x1122_3344 { // don't
                              m := []byte{'M', 0x41, 71}; 'e f' })"),
              IsSupersetOf({"a\"b\0\n"s, "c\\d"s, "287454020"s, "\x11\x22\x33\x44"s,
                            "\x44\x33\x22\x11"s, "MAG"s, "e f"s}));
  EXPECT_THAT(constants_in("uint64 x2 = 1 + 2; \"\\"), testing::IsEmpty());
}

TEST(Constants, AreFoundInTheCodeOfATemplate) {
  EXPECT_THAT(constants_in(R"(`${k === "in js" ? 4096 : 1}:` f"{k == 'in python'}" "after")"),
              IsSupersetOf({"in js", "4096", "in python", "after"}));
}

// The reference, unless `fault` has a reply.
struct Target {
  std::function<std::string(const std::string&)> fault = [](const std::string&) { return ""; };
  std::string reply;
  std::set<std::string> requests;

  Oracle oracle(Policy policy = {}, Values constants = {}) {
    const auto call = [this](const std::string& request) {
      requests.insert(request);
      reply = fault(request);
      if (reply.empty()) answer_line(all_operations(), request, reply);
      return Bytes(reply);
    };
    return {call, [](Bytes) {}, std::move(policy), std::move(constants)};
  }
};

// The first, or nothing.
std::string report_on_random_inputs(Oracle oracle, std::size_t count) {
  Choices dice(1, 0);
  for (; count > 0; --count) {
    std::string input(dice.below(40), '\0');
    for (char& byte : input) byte = static_cast<char>(dice.one_in(6) ? ',' : dice.below(256));
    const std::optional<Request> request = oracle.read(input);
    if (const auto report = request ? oracle.check(*request) : std::nullopt) return *report;
  }
  return "";
}

TEST(Oracle, RaisesNoAlarmOnTheReference) {
  Target target;
  EXPECT_EQ(report_on_random_inputs(target.oracle({.strict = true}, {"constant"}), 50'000), "");
  EXPECT_GT(target.requests.size(), 20'000);
}

TEST(Oracle, PutsAConstantInsideAnEncoding) {
  // Frames "xyzzy-42" as a field of its own.
  Target target{[](const std::string& request) {
    return request.starts_with("1 msg.decode") && request.contains("383a78797a7a792d3432")
               ? "1 error no"
               : "";
  }};
  EXPECT_EQ(report_on_random_inputs(target.oracle(), 2000), "");
  const std::string report = report_on_random_inputs(target.oracle({}, {"xyzzy-42"}), 2000);
  EXPECT_THAT(report, HasSubstr("at its smallest"));
  EXPECT_THAT(report, HasSubstr("\"operation\": \"msg.decode\""));
}

}  // namespace
}  // namespace wirecheck::guided
