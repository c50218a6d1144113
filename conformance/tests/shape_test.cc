// A made-up operation, with what no registered one has: optional fields and ordered rows of three.
#include <algorithm>

#include "cases/values_json.h"
#include "core/protocol.h"
#include "core/shrink.h"
#include "support.h"

namespace wirecheck {
namespace {

constexpr std::string_view kColours[] = {"red", "green", "blue"};
const Operation kMadeUp[] = {
    {.name = "made.up",
     .arguments = {
         {{.name = "colour", .type = Type::word, .words = kColours}},
         {"rows",
          {{"key", Type::text}, {.name = "at", .type = Type::u64, .optional = true}, {"data"}}}}}};

TEST(Shape, DrivesTheProtocolVectorsAndShrinking) {
  constexpr std::string_view kLine = "made.up blue 62 7 ff 61 - 21";
  Request request = parse_request(kMadeUp, kLine);
  EXPECT_EQ(request_line(request).substr(2), kLine);
  EXPECT_EQ(to_json(request)["input"].dump(),
            R"({"colour":"blue","rows":[["62","7","ff"],["61",null,"21"]]})");
  EXPECT_EQ(kMadeUp[0].arguments.normalised(request.arguments), request.arguments);
  EXPECT_EQ(user_error_of([] { parse_request(kMadeUp, "made.up red ff - -"); }),
            R"(key must be UTF-8, not "\xff")");
  shrink(request, Clock::time_point::max(),
         [](const Request& one) { return std::ranges::contains(one.arguments, "\xff"); });
  EXPECT_EQ(request.arguments, (Values{"red", "", "", "\xff"}));
}

}  // namespace
}  // namespace wirecheck
