#include "diagnosis/isolate.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "formats/registry.h"
#include "reports/comparison.h"

namespace wirecheck {
namespace {

// An implementation that fails on the requests for which `fails` is true.
struct FakeTarget {
  std::function<bool(const Request&)> fails;
  std::size_t request_count = 0, batch_count = 0;

  std::optional<Request> isolate(const Request& failing, std::size_t max_request_count = 1000) {
    return find_nearest_passing(
        failing, max_request_count,
        [&](std::span<const Request> requests) -> std::optional<std::size_t> {
          ++batch_count;
          request_count += requests.size();
          EXPECT_TRUE(std::ranges::none_of(
              requests, [](const Request& request) { return find_flaw(request).has_value(); }));
          const auto passing = std::ranges::find_if_not(requests, fails);
          if (passing == requests.end()) return std::nullopt;
          return passing - requests.begin();
        });
  }
};

Request make_frame_request(std::string value) {
  return {find_operation("msg.frame"), {std::move(value)}};
}

TEST(Isolate, ReplacesTheByteThatFails) {
  FakeTarget target{[](const Request& request) { return request.arguments[0].contains('|'); }};
  EXPECT_EQ(target.isolate(make_frame_request("x|y")), make_frame_request("xay"));
  EXPECT_EQ(target.batch_count, 1);
}

TEST(Isolate, ShortensALongValueByOneByte) {
  FakeTarget target{[](const Request& request) { return request.arguments[0].size() > 1 << 20; }};
  EXPECT_EQ(target.isolate(make_frame_request(std::string((1 << 20) + 1, 'a'))),
            make_frame_request(std::string(1 << 20, 'a')));
  EXPECT_EQ(target.request_count, 1);
}

TEST(Isolate, StepsOverTheBoundaryOfANumber) {
  const Operation* const deliver = find_operation("rs.deliver");
  FakeTarget target{[](const Request& request) {
    return std::stoull(request.arguments[0]) >= std::uint64_t{1} << 63;
  }};
  EXPECT_EQ(target.isolate({deliver, {"9223372036854775808", "p"}}),
            (Request{deliver, {"9223372036854775807", "p"}}));
}

TEST(Isolate, KeepsAnEncodingValid) {
  const Operation* const unframe = find_operation("msg.unframe");
  FakeTarget target{[](const Request& request) {
    const Reply reply = request.reference_answer();
    return reply.status != Status::ok || reply.fields[0].size() > 2;
  }};
  EXPECT_EQ(target.isolate({unframe, {"3:aaa"}}), (Request{unframe, {"2:aa"}}));
}

TEST(Isolate, PrefersRemovingAFormatErrorToAddingOne) {
  const Operation* const unframe = find_operation("msg.unframe");
  FakeTarget target{[](const Request& request) { return request.arguments[0].starts_with(" 1:"); }};
  EXPECT_EQ(target.isolate({unframe, {" 1:a"}}), (Request{unframe, {"1:a"}}));
}

TEST(Isolate, ReturnsNothingWithinTheLimitIfEveryRequestFails) {
  FakeTarget target{[](const Request&) { return true; }};
  EXPECT_EQ(target.isolate(make_frame_request("abcdef"), 5), std::nullopt);
  EXPECT_EQ(target.request_count, 5);
}

TEST(Isolate, ALongRequestIsShownAsItsEdit) {
  const std::string padding(500, 'a');
  EXPECT_EQ(describe_passing_request(make_frame_request(padding + "|" + padding),
                                     make_frame_request(padding + "b" + padding)),
            R"(the same, with "b" instead of "|" at byte 500 of value)");
  EXPECT_EQ(
      describe_passing_request(make_frame_request(padding + "a"), make_frame_request(padding)),
      R"(the same, without "a" at byte 500 of value)");
  EXPECT_EQ(describe_passing_request(make_frame_request("|"), make_frame_request("a")),
            R"(msg.frame value="a")");
}

TEST(Comparison, ShowsAnEmptyListByItsName) {
  const Reply reply;
  EXPECT_EQ(
      one_line(reply, lay_out_reply(*find_operation("line.read"), reply, Detail::without)).text,
      "messages=[]");
}

}  // namespace
}  // namespace wirecheck
