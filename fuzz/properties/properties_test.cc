// What must hold for all values, on values from the project's one generator.
//
// RapidCheck draws the generator's script, and shrinks a failure by shrinking that.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "cases/vector.h"
#include "core/judge.h"
#include "core/protocol.h"
#include "formats/rs/model.h"
#include "formats/stream_file/corruption.h"
#include "generator/texts.h"
#include "support/escape.h"
#include "wirecheck/relay.h"
#include "wirecheck/text.h"

namespace wirecheck {

void showValue(const Request& request, std::ostream& out) { out << request_line(request); }

namespace {

// Set RC_PARAMS for another seed or a longer run.
[[maybe_unused]] const int kSeeded = setenv("RC_PARAMS", "seed=1 max_success=1000", /*replace=*/0);

// Past 65,535, so that sizes need a third byte.
constexpr std::size_t kMaxSize = 70'000;

// Built by `make(choices)`.
template <class Make>
auto scripted(Make make) {
  const auto byte = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<char>());
  return rc::gen::map(rc::gen::scale(4, rc::gen::container<std::string>(byte)),
                      [=](const std::string& script) {
                        Choices choices(Bytes(script), kMaxSize);
                        return make(choices);
                      });
}

Request draw_request(std::string_view name) {
  const Operation* const operation = find_operation(name);
  return *scripted(
      [=](Choices& choices) { return Request{operation, operation->generate(choices)}; });
}

std::string draw_text() { return *scripted(+gen::any_text); }

std::string_view draw_frame_writer() {
  return *rc::gen::element<std::string_view>("msg.frame", "msg.encode", "relay.encode");
}

std::string write(const Request& request) { return request.reference_answer().fields.at(0); }

Reply read(const Operation& writer, Bytes bytes) {
  return find_operation(writer.reader)->answer({std::string(bytes)});
}

// What the reader should give for what the request writes.
Values content_of(const Request& request) {
  Values values = request.arguments;
  if (request.operation->name == "msg.frame") values.emplace_back();
  if (request.operation->name != "rs.seal") return values;
  values.erase(values.begin());
  for (std::size_t name = 1; name < values.size(); name += 2) {
    values[name] = lowercase_ascii(values[name]);
  }
  return values;
}

Request draw_any_write() {
  return draw_request(*rc::gen::arbitrary<bool>() ? "rs.seal" : draw_frame_writer());
}

RC_GTEST_PROP(Property, WhatIsWrittenReadsBack, ()) {
  const Request request = draw_any_write();
  RC_ASSERT(read(*request.operation, write(request)).fields == content_of(request));
}

// The payloads of a reply to line.read or file.read, or of a request to write.
Values payloads_in(const Shape& shape, const Values& values) {
  Values payloads;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (shape.field_at(i).name == "payload") payloads.push_back(values[i]);
  }
  return payloads;
}

RC_GTEST_PROP(Property, ACarrierDeliversEverySealedRecord, (bool on_pipe)) {
  Request request = draw_request(on_pipe ? "line.write" : "file.write");
  const Shape& shape = request.operation->arguments;
  for (std::size_t i = shape.fields.size(); i < request.arguments.size(); i += shape.row_size()) {
    request.arguments[i] = "k";
    std::string& payload = request.arguments[i + shape.row_size() - 1];
    payload = *rs::seal(on_pipe ? rs::Medium::pipe : rs::Medium::file, {}, payload + "x");
  }
  RC_ASSERT(payloads_in(find_operation(request.operation->reader)->results,
                        read(*request.operation, write(request)).fields) ==
            payloads_in(shape, request.arguments));
}

RC_GTEST_PROP(Property, ACutFileGivesAPrefixOfItsMessages, ()) {
  const Request request = draw_request("file.write");
  const std::string file = write(request);
  const Values all = read(*request.operation, file).fields;
  const Values some =
      read(*request.operation, file.substr(0, *rc::gen::inRange<std::size_t>(0, file.size())))
          .fields;
  RC_ASSERT(some.size() <= all.size() && std::equal(some.begin() + 1, some.end(), all.begin() + 1));
}

RC_GTEST_PROP(Property, TheCodecAnswersAsTheModelDoes, ()) {
  const auto row =
      *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, all_operations().size()));
  const Request request = draw_request(all_operations()[row].name);
  const Reply expected = model::row_for(*request.operation).answer(request.arguments);
  const Reply actual = request.reference_answer();
  RC_ASSERT(actual.status == expected.status);
  RC_ASSERT(actual.fields == expected.fields);
  RC_ASSERT(!judge(request, expected, {.strict = true}).failed());
}

TEST(Model, GivesTheAnswerOfEveryGoldenVector) {
  for (const Vector& vector : golden_vectors()) {
    const Reply answer = model::row_for(*vector.request.operation).answer(vector.request.arguments);
    EXPECT_EQ(answer.status, vector.expect.status) << vector.id;
    // The order of headers means nothing.
    EXPECT_TRUE(std::ranges::is_permutation(answer.fields, vector.expect.fields)) << vector.id;
  }
}

// Two messages drawn apart would never collide. The likely twin has a few bytes moved across the
// border of two neighbouring fields.
RC_GTEST_PROP(Property, DistinctMessagesNeverShareAnEncoding, ()) {
  const Request request = draw_request(*rc::gen::element("rs.seal", "msg.encode", "relay.encode"));
  RC_PRE(request.arguments.size() > 2);
  Request twin = request;
  const auto left = *rc::gen::inRange<std::size_t>(0, twin.arguments.size() - 1);
  std::string& first = twin.arguments[left];
  std::string& second = twin.arguments[left + 1];
  const std::string both = first + second;
  const auto border = *rc::gen::inRange<std::size_t>(0, both.size() + 1);
  first = both.substr(0, border);
  second = both.substr(border);
  RC_PRE(!find_flaw(twin) && content_of(twin) != content_of(request));
  RC_ASSERT(write(twin) != write(request));
}

RC_GTEST_PROP(Property, NoProperPrefixOfAFrameMessageOrEntryDecodes, ()) {
  const Request request = draw_request(draw_frame_writer());
  const std::string bytes = write(request);
  // Every cut of a short encoding, and those near both ends of a long one.
  for (std::size_t cut = 0; cut < std::min<std::size_t>(bytes.size(), 100); ++cut) {
    for (const std::size_t size : {cut, bytes.size() - 1 - cut}) {
      RC_ASSERT(read(*request.operation, Bytes(bytes).substr(0, size)).status == Status::reject);
    }
  }
}

RC_GTEST_PROP(Property, AMessageSurvivesInsideOthersAtAnyDepth, ()) {
  std::vector<Request> layers = {draw_any_write()};
  for (int depth = *rc::gen::inRange(1, 9); depth > 0; --depth) {
    Request outer = draw_any_write();
    (outer.operation->name == "rs.seal" ? outer.arguments[1] : outer.arguments.back()) =
        write(layers.back());
    layers.push_back(std::move(outer));
  }
  std::string bytes = write(layers.back());
  for (; !layers.empty(); layers.pop_back()) {
    const Operation& writer = *layers.back().operation;
    const Values values = read(writer, bytes).fields;
    RC_ASSERT(values == content_of(layers.back()));
    bytes = writer.name.ends_with("encode") ? values.back() : values.front();
  }
}

RC_GTEST_PROP(Property, AHeaderlessPlainPayloadIsLeftUntouched, (bool on_pipe)) {
  std::string payload = draw_text();
  if (on_pipe) {
    std::erase(payload, '\n');
    payload = model::trim(model::repair_utf8(payload));
  }
  RC_PRE(!payload.starts_with("rs1:") && !payload.starts_with("rs2:"));
  RC_ASSERT(*rs::seal(on_pipe ? rs::Medium::pipe : rs::Medium::file, {}, payload) == payload);
  const rs::Opened opened = rs::open(payload);
  RC_ASSERT(opened.payload == payload && opened.headers.empty());
}

// A relay stores a value with a message, and gives back the value and the body if it can.
using Fetched = std::optional<std::pair<std::string, std::string>>;
using Relay = Fetched (*)(Bytes value, const msg::Message& message);

Fetched frame_in_front(Bytes value, const msg::Message& message) {
  const auto entry = relay::decode_owned(relay::encode({value, "", message}));
  if (!entry) return std::nullopt;
  return std::pair(entry->author, entry->message.body);
}

// The fault: the scan back over the length goes on into the body's own digits.
Fetched frame_behind(Bytes value, const msg::Message& message) {
  const std::string stored = msg::encode(message) + msg::frame(value);
  const std::size_t start = stored.find_last_not_of("0123456789", stored.rfind(':') - 1) + 1;
  const auto frame = msg::unframe(Bytes(stored).substr(start));
  const auto front = msg::decode(Bytes(stored).substr(0, start));
  if (!frame || !front) return std::nullopt;
  return std::pair(std::string(frame->value), std::string(front->body));
}

// Gives the smallest body that the relay loses, among those that end in one of `endings`.
std::optional<std::string> find_lost_body(Relay relay, const std::string& endings,
                                          const rc::Gen<std::string>& values) {
  std::optional<std::string> lost;
  const bool held = rc::check([&] {
    const std::string value = *values;
    const std::string start = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::string>());
    const std::string body = start + *rc::gen::elementOf(endings);
    const bool survives = relay(value, {1, 100, "a", "t", "", "", body}) == std::pair(value, body);
    // Shrinking only ever moves to a case that fails, so the last one is the smallest.
    if (!survives) lost = body;
    RC_ASSERT(survives);
  });
  EXPECT_EQ(held, !lost);
  return lost;
}

const std::string kDigits = "0123456789";
const std::string kLetters = "abcdefghijklmnopqrstuvwxyz";

rc::Gen<std::string> colon_free_values() {
  return scripted([](Choices& choices) {
    std::string value = gen::any_text(choices);
    std::erase(value, ':');
    return value;
  });
}

TEST(DigitBody, SurvivesAValueFramedInFront) {
  EXPECT_EQ(find_lost_body(frame_in_front, kDigits, scripted(+gen::any_text)), std::nullopt);
}

TEST(DigitBody, ExposesAValueFramedBehindAndShrinksToOneDigit) {
  const auto lost = find_lost_body(frame_behind, kDigits, colon_free_values());
  ASSERT_TRUE(lost);
  EXPECT_EQ(lost->size(), 1U) << quote(*lost);
}

TEST(DigitBody, IsNeededBecauseABodyEndingInALetterHidesTheFault) {
  EXPECT_EQ(find_lost_body(frame_behind, kLetters, colon_free_values()), std::nullopt);
}

fuzzing::RecoveryViolations draw_recovery_violations() {
  const auto byte = rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<char>());
  return fuzzing::check_recovery(*rc::gen::container<std::string>(400, byte));
}

RC_GTEST_PROP(Recovery, IsComplete, ()) {
  RC_ASSERT(draw_recovery_violations().incomplete.value_or("") == "");
}

RC_GTEST_PROP(Recovery, IsSound, ()) {
  RC_ASSERT(draw_recovery_violations().unsound.value_or("") == "");
}

RC_GTEST_PROP(Recovery, IsLinear, ()) {
  RC_ASSERT(draw_recovery_violations().superlinear.value_or("") == "");
}

}  // namespace
}  // namespace wirecheck
