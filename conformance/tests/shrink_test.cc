#include "core/shrink.h"

#include "support.h"
#include "wirecheck/msg.h"

namespace wirecheck {
namespace {

Values shrunk(Request request, const std::function<bool(const Request&)>& fails) {
  EXPECT_TRUE(fails(request));
  shrink(request, Clock::time_point::max(), fails);
  return request.arguments;
}

TEST(Shrink, EditsInsideAnEnvelope) {
  const std::string filler(20'000, 'x');
  const std::string block =
      "first: " + filler + "\nodd: " + filler + "\x1c" + filler + "\nlast: 1\n";
  const Values arguments = shrunk(
      request_for("rs.open", {envelope(rs::Form::rs1, block, filler)}), [](const Request& request) {
        const Values fields = request.reference_answer().fields;
        return fields.size() > 1 &&
               std::any_of(fields.begin() + 1, fields.end(),
                           [](const auto& field) { return field.contains('\x1c'); });
      });
  EXPECT_EQ(arguments, Values{envelope(rs::Form::rs1, ": \x1c\n", "")});
}

TEST(Shrink, RepairsLengths) {
  const std::string encoded =
      msg::encode({123, -5, "from", "topic", "", "ref", std::string(5000, 'b') + "40"});
  const Values arguments = shrunk(request_for("msg.decode", {encoded}), [](const Request& request) {
    const Reply reply = request.reference_answer();
    return reply.status == Status::ok && reply.fields.back().ends_with('0');
  });
  EXPECT_THAT(arguments[0], testing::MatchesRegex("1:.1:.0:0:0:0:1:0"));
}

TEST(Shrink, FindsAThresholdExactly) {
  const Values arguments = shrunk(
      request_for("msg.encode",
                  {"18446744073709551615", "-77", "f", "t", "k", "r", std::string(9000, 'z')}),
      [](const Request& request) {
        return std::stoull(request.arguments[0]) > 1ULL << 53 && request.arguments[6].size() > 4096;
      });
  EXPECT_EQ(arguments, (Values{"9007199254740993", "0", "", "", "", "", std::string(4097, 'a')}));
}

TEST(Shrink, OffersOnlyRequestsThatTheProtocolAllows) {
  const Values arguments =
      shrunk(request_for("rs.seal", {"pipe", "p", "\u00e9x", "1", "\u00e9y", "2", "z", "3"}),
             [](const Request& request) {
               EXPECT_EQ(find_flaw(request), std::nullopt);
               return request.arguments.size() >= 6;
             });
  EXPECT_THAT(arguments, testing::UnorderedElementsAre("file", "", "", "", "a", ""));
}

}  // namespace
}  // namespace wirecheck
