// The vectors show that the judge accepts what it should. These show what it must not accept.
#include "core/judge.h"

#include "support.h"

namespace wirecheck {
namespace {

using rs::Form;
using rs::sized;

// The broken rule, or else the tolerances.
std::string verdict_on(const Request& request, Values fields, const Policy& policy = {}) {
  const Verdict verdict = judge(request, {Status::ok, std::move(fields)}, policy);
  if (verdict.failed()) return "fail " + std::string(verdict.broken_rule);
  std::string text = "ok";
  for (const std::string_view& name : verdict.tolerances) text.append(" ").append(name);
  return text;
}

TEST(Judge, SealMayOrderHeadersFreelyAndNothingMore) {
  const Request seal = request_for("rs.seal", {"file", "p", "a", "1", "B", "2"});
  const auto with_block = [&](Bytes block) {
    return verdict_on(seal, {envelope(Form::rs1, block, "p")});
  };
  EXPECT_EQ(with_block("b: 2\na: 1\n"), "ok");
  EXPECT_EQ(with_block("B: 2\na: 1\n"), "ok name-capitals");
  EXPECT_EQ(with_block("A: 1\nb: 2\n"), "fail rs.name.lowercase");
  for (const Bytes lossless :
       {"a:1\nb:2\n", "a: 1\nb: 2", "a: 1\r\nb: 2\r\n", "a: 0\na: 1\nb: 2\n", "a: 1\nb: 2\n\n"}) {
    EXPECT_EQ(with_block(lossless), "fail rs.seal.rs1-block") << lossless;
  }
  EXPECT_EQ(with_block("a: 1\n"), "fail rs.seal.rs1-block");
  EXPECT_EQ(with_block("a: 1\nb: 2\nc: 3\n"), "fail rs.seal.rs1-block");
  const std::string pairs = sized("a") + sized("1") + sized("b") + sized("2");
  EXPECT_EQ(verdict_on(seal, {envelope(Form::rs2, pairs, "p")}), "fail rs.seal.rs1");
  EXPECT_EQ(verdict_on(seal, {"p"}), "fail rs.seal.headers");
}

TEST(Judge, ANeedlessEnvelopeFailsUnlessALineCouldBreak) {
  const auto enveloped = [](const char* medium, const std::string& payload, Form form) {
    return verdict_on(request_for("rs.seal", {medium, payload}), {envelope(form, "", payload)});
  };
  EXPECT_EQ(enveloped("pipe", "a\rb", Form::rs1), "ok pipe-envelope");
  EXPECT_EQ(enveloped("pipe", "a\rb", Form::rs2), "fail rs.seal.rs1");
  EXPECT_EQ(enveloped("file", "a\rb", Form::rs1), "fail rs.seal.bare");
  EXPECT_EQ(enveloped("pipe", "a\tb", Form::rs1), "fail rs.seal.bare");
}

TEST(Judge, AnIrregularEntryExcusesOnlyItself) {
  const std::string record = envelope(Form::rs1, "a: 1\nb:2\n", "p");
  const Request open = request_for("rs.open", {record});
  EXPECT_EQ(verdict_on(open, {"p", "b", "2", "a", "1"}), "ok");
  EXPECT_EQ(verdict_on(open, {record}), "ok irregular-bare");
  EXPECT_EQ(verdict_on(open, {"p", "a", "1"}), "ok irregular-entries");
  EXPECT_EQ(verdict_on(open, {"p", "b", "2"}), "fail rs.open.rs1-block");
  EXPECT_EQ(verdict_on(open, {"p", "a", "1", "b", "2", "c", "3"}), "fail rs.open.rs1-block");
  EXPECT_EQ(verdict_on(open, {"", "a", "1", "b", "2"}), "fail rs.open.payload");
}

TEST(Judge, SomeOfAMalformedBlocksHeadersIsNeverRight) {
  const Request open =
      request_for("rs.open", {envelope(Form::rs2, sized("a") + sized("1") + "x", "p")});
  EXPECT_EQ(verdict_on(open, {"p"}), "ok malformed-rs2");
  EXPECT_EQ(verdict_on(open, {"p", "a", "1"}), "fail rs.open.malformed");
}

TEST(Judge, NoToleranceExcusesTheSequenceHeader) {
  const std::string record = envelope(Form::rs1, "Stream-Sequence: 1\nodd\n", "p");
  const Request deliver = request_for("rs.deliver", {"7", record});
  EXPECT_EQ(verdict_on(deliver, {record, "stream-sequence", "7"}), "ok irregular-bare");
  for (const Values& fields :
       {Values{"p"}, Values{"p", "stream-sequence", "1"}, Values{"p", "Stream-Sequence", "7"},
        Values{"p", "Stream-Sequence", "1", "stream-sequence", "7"}}) {
    EXPECT_EQ(verdict_on(deliver, fields), "fail rs.deliver.replace");
  }
}

TEST(Judge, AToleratedSpellingMustGiveItsValue) {
  const Request unframe = request_for("msg.unframe", {"+010:0123456789"});
  EXPECT_EQ(verdict_on(unframe, {"0123456789", ""}), "ok leading-zeros plus-sign");
  EXPECT_EQ(verdict_on(unframe, {"01234567", "89"}), "fail msg.length.canonical");
  EXPECT_FALSE(judge(unframe, {Status::reject}).failed());
}

TEST(Judge, ThePolicyDecidesEachTolerance) {
  const Request unframe = request_for("msg.unframe", {"+01:a"});
  const Values read = {"a", ""};
  const std::string denied = "fail msg.length.canonical";
  EXPECT_EQ(verdict_on(unframe, read, {.strict = true}), denied);
  EXPECT_EQ(verdict_on(unframe, read, {.denied = {"plus-sign"}}), denied);
  EXPECT_EQ(verdict_on(unframe, read, {true, {"leading-zeros"}}), denied);
  EXPECT_EQ(verdict_on(unframe, read, {true, {"leading-zeros", "plus-sign"}}),
            "ok leading-zeros plus-sign");
}

TEST(Judge, ACrashIsNeverARejection) {
  for (const Status status : {Status::error, Status::died, Status::hung}) {
    const Verdict verdict = judge(request_for("msg.unframe", {"9:"}), {status});
    EXPECT_EQ(verdict.broken_rule, "msg.length.bounds");
    EXPECT_EQ(verdict.harm, Harm::crash);
  }
}

}  // namespace
}  // namespace wirecheck
