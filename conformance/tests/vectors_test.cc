#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cases/vector.h"
#include "core/judge.h"
#include "core/spec.h"
#include "reports/comparison.h"
#include "support.h"
#include "support/files.h"

namespace wirecheck {
namespace {

TEST(GoldenVectors, TheCodecGivesEachExpectedAnswer) {
  ASSERT_GT(golden_vectors().size(), 1000);
  for (const Vector& vector : golden_vectors()) {
    const Reply reply = vector.request.reference_answer();
    EXPECT_EQ(reply.status, vector.expect.status) << vector.id;
    // Without the judge, so that this stands by itself. Laying out sorts the headers.
    const auto parts_of = [&](const Reply& answer) {
      return lay_out_reply(*vector.request.operation, answer, Detail::without);
    };
    EXPECT_TRUE(std::ranges::equal(parts_of(reply), parts_of(vector.expect), {}, &Part::bytes,
                                   &Part::bytes))
        << vector.id;
  }
}

TEST(GoldenVectors, CoverEveryRuleAndTolerance) {
  std::set<std::string_view> covered;
  for (const Vector& vector : golden_vectors()) {
    EXPECT_TRUE(vector.id.starts_with(vector.rule + "/")) << vector.id;
    EXPECT_FALSE(vector.catches.empty()) << vector.id;
    covered.insert(vector.rule);
    for (const ToleratedAnswer& tolerated : vector.tolerated) {
      covered.insert(tolerated.tolerances.begin(), tolerated.tolerances.end());
    }
  }
  for (const Rule& rule : all_rules()) {
    // The protocol's rules are about adapters, which tests/commands tries.
    if (rule.id.starts_with("protocol.")) continue;
    EXPECT_NE(covered.contains(rule.id), rule.unit_test_only) << rule.id;
    EXPECT_EQ(find_rule(rule.id), &rule) << rule.id << " is defined twice";
  }
  ASSERT_EQ(all_tolerances().size(), 23);
  for (const Tolerance& tolerance : all_tolerances()) {
    // Vectors have a tag for this one, since a loader must not accept it unasked.
    if (tolerance.name == kTextOnly) continue;
    EXPECT_TRUE(covered.contains(tolerance.name)) << tolerance.name;
    for (const std::string_view rule : tolerance.rules)
      EXPECT_FALSE(find_rule(rule)->required) << rule;
  }
}

TEST(GoldenVectors, AreTaggedWhereTheyAreBinary) {
  std::set<std::string> tagged;
  for (const auto& file : std::filesystem::directory_iterator(WIRECHECK_SOURCE_DIR "/vectors")) {
    if (file.path().extension() != ".json") continue;
    const auto json = nlohmann::json::parse(read_file(file.path(), kMaxVectorFileSize));
    for (const auto& vector : json["vectors"]) {
      if (vector.contains("binary")) tagged.insert(vector["id"].get<std::string>());
    }
  }
  for (const Vector& vector : golden_vectors())
    EXPECT_EQ(tagged.contains(vector.id), is_binary(vector.request)) << vector.id;
}

constexpr std::string_view kVectorFile = R"({"format": 1, "vectors": [
{"id": "msg.unframe.split/one",
 "rule": "msg.unframe.split",
 "catches": "",
 "operation": "msg.unframe",
 "input": {"bytes": "313a61"},
 "expect": {"value": "61", "rest": ""}}]})";

std::string vector_error_after(std::string_view old_text, std::string_view new_text) {
  std::string text(kVectorFile);
  text.replace(text.find(old_text), old_text.size(), new_text);
  VectorSet vectors;
  return user_error_of([&] { parse_vectors("v.json", text, vectors); });
}

TEST(VectorFile, AFlawGetsItsLineAndCause) {
  using testing::StartsWith;
  EXPECT_EQ(vector_error_after("{", "\uFEFF{\r\n"), "no error");
  EXPECT_EQ(vector_error_after("313a61", "313A61"), "no error");
  EXPECT_THAT(vector_error_after("1,", "2,"), StartsWith("v.json:1: this release reads format 1"));
  EXPECT_EQ(vector_error_after("catches", "cacthes"),
            "v.json:4: the vector has the unknown field \"cacthes\"");
  EXPECT_EQ(vector_error_after(R"("rule": "msg.unframe.split",)", ""),
            "v.json:2: the vector lacks the field \"rule\"");
  EXPECT_EQ(vector_error_after("split\",\n \"c", "x\",\n \"c"),
            "v.json:3: unknown rule \"msg.unframe.x\"");
  EXPECT_EQ(vector_error_after(R"("catches")", R"("binary": true, "catches")"),
            "v.json:4: binary must be false");
  EXPECT_EQ(vector_error_after("313a61", "1:a"), "v.json:6: bytes must be hex, not \"1:a\"");
  EXPECT_THAT(vector_error_after("\"61\"", "\"62\""),
              StartsWith("v.json:7: expect breaks msg.unframe.split"));
  EXPECT_THAT(vector_error_after("\"\",", "\"\""), StartsWith("v.json:5: parse error"));
}

TEST(VectorFile, AnIdNamesOneCase) {
  VectorSet vectors;
  parse_vectors("v.json", kVectorFile, vectors);
  parse_vectors("copy.json", kVectorFile, vectors);
  EXPECT_EQ(vectors.all().size(), 1);
  std::string other(kVectorFile);
  std::ranges::replace(other, '6', '7');
  EXPECT_EQ(user_error_of([&] { parse_vectors("w.json", other, vectors); }),
            "w.json:2: msg.unframe.split/one is the id of another vector");
}

TEST(VectorFile, WhatIsWrittenReadsBack) {
  const Request earlier = request_for("rs.seal", {"pipe", "\xff", "k", ""});
  const Vector found[] = {
      vector_for("msg.length.colon", "A mistake.", request_for("msg.decode", {"1"}), {earlier})};
  VectorSet set;
  parse_vectors("found.json", write_vectors(found), set);
  const std::vector<Vector>& vectors = set.all();
  ASSERT_EQ(vectors.size(), 1);
  EXPECT_EQ(vectors[0].request, found[0].request);
  EXPECT_EQ(vectors[0].after, std::vector{earlier});
  EXPECT_EQ(vectors[0].expect.status, Status::reject);
}

}  // namespace
}  // namespace wirecheck
