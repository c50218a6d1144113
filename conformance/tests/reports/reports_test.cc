// The reports on made-up results. The Python tests beside it try real runs on real readers.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <pugixml.hpp>

#include "cases/values_json.h"
#include "formats/registry.h"
#include "reports/html/alignment.h"
#include "reports/renderers.h"
#include "support/escape.h"
#include "support/hex.h"

namespace wirecheck {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kHostile =
    "\"'><evil a=\"b\">]]>&amp;</script>--> @evil [a](//evil) ` | \n::error::x ::error::y "
    "##[error]\r"
    "\x1b[31m\xff\xe2\x80\xae{}\0end"s;

// Fails with `text` wherever text can be.
Finding finding_with(const std::string& text) {
  const Operation* const seal = find_operation("rs.seal");
  const Request request{seal, {"file", text, "name", text}};
  return {.rule = "rs.seal.layout",
          .cases_by_rule = {{"rs.seal.layout", 1}},
          .example = Example{.id = "rs.seal.layout/one",
                             .earlier = {request},
                             .request = request,
                             .expected = {Status::ok, {text, "name", text}},
                             .actual = {Status::ok, {text + "!"}, text, text},
                             .answered_by = find_operation("rs.open"),
                             .written = request.reference_answer(),
                             .catches = text,
                             .rerun = {"wirecheck", text}},
          .description = text,
          .log = text};
}

Results passing() {
  return {.command = Command::run,
          .adapter = "port",
          .tally = {.right = 2},
          .generated = {{"rs.seal", {.right = 1}}},
          .vectors = {{"rs.seal.layout/one", "rs.seal.layout"}},
          .gate = GateResult{"known.txt"}};
}

Results failing(const std::string& text, std::size_t findings = 1) {
  Results results{.command = Command::run,
                  .adapter = text,
                  .adapter_command = {text},
                  .tally = {.failed = findings},
                  .findings = std::vector(findings, finding_with(text)),
                  .warnings = {{"plus-sign", 1, text}},
                  .gate = GateResult{text, {text}, std::vector(findings, StaleEntry{1, text})},
                  .implementations = {text},
                  .grid = {{text, text, 2, 1, {0}}}};
  for (std::size_t i = 0; i < findings; ++i) {
    results.vectors.push_back({fmt::format("rs.seal.layout/{}", i), "rs.seal.layout", {}, i});
  }
  return results;
}

// The page is well-formed XML too, but for its script.
std::string body_of(const std::string& page) {
  const std::size_t begin = page.find("<div class=\"page\">");
  return page.substr(begin, page.rfind("<form") - begin);
}

// The values or the text of the nodes that match.
std::vector<std::string> select(const std::string& xml, const char* path) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(xml.c_str()));
  std::vector<std::string> found;
  for (const pugi::xpath_node& match : document.select_nodes(path)) {
    found.push_back(pugi::xpath_query(".").evaluate_string(match));
  }
  return found;
}

TEST(Reports, WriteNothingButPrintableLinesThatNoCiServiceObeys) {
  for (const auto render : {html_report, markdown_report, junit_report, json_report}) {
    const std::string report = render(failing(kHostile));
    EXPECT_TRUE(std::ranges::all_of(
        report, [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); }));
    EXPECT_THAT(report, Not(testing::ContainsRegex("[\n ]::error")));
    EXPECT_THAT(report, Not(HasSubstr("##[")));
    EXPECT_THAT(report, HasSubstr("@evil"));
  }
}

TEST(Reports, MarkupKeepsHostileTextAsText) {
  const std::string page = html_report(failing(kHostile));
  EXPECT_THAT(page, Not(HasSubstr("<evil")));
  EXPECT_THAT(select(body_of(page), "//table[@class='grid']//tbody//th"),
              ElementsAre(printable(kHostile)));
  const std::string junit = junit_report(failing(kHostile));
  EXPECT_THAT(junit, Not(HasSubstr("<evil")));
  EXPECT_THAT(select(junit, "//testcase[@classname='wirecheck.interop']/@name"),
              ElementsAre(printable(kHostile) + " -> " + printable(kHostile)));
}

TEST(Reports, StayUsableWithThousandsOfFindings) {
  const Results results = failing(kHostile, 2000);
  EXPECT_LT(markdown_report(results).size(), 65'536U);
  EXPECT_THAT(markdown_report(results), HasSubstr("more findings"));
  EXPECT_LT(html_report(results).size(), 4U << 20);
  EXPECT_LT(junit_report(results).size(), 4U << 20);
}

TEST(Reports, StayUsableWithHugeTexts) {
  const Results results = failing(std::string(100'000, '|'));
  EXPECT_LT(markdown_report(results).size(), 65'536U);
  EXPECT_THAT(markdown_report(results), HasSubstr("FAIL"));
  EXPECT_LT(html_report(results).size(), 100'000U);
  EXPECT_LT(junit_report(results).size(), 100'000U);
}

TEST(Junit, IsRedExactlyWhenTheExitStatusIsNotZeroAndKeepsItsNames) {
  const auto names = [](const std::string& xml) {
    return select(xml, "//testsuite/@name | //testcase/@classname | //testcase/@name");
  };
  constexpr unsigned kNew = 1, kKnown = 2, kAdapter = 4, kStale = 8, kInterrupted = 16, kEnd = 32;
  for (unsigned causes = 0; causes < kEnd; ++causes) {
    SCOPED_TRACE(causes);
    Results results = passing();
    results.seed = causes;
    results.adapter += std::to_string(causes);
    if ((causes & kAdapter) != 0) results.findings.push_back({.rule = "protocol.exit"});
    if ((causes & kNew) != 0) {
      results.findings.push_back(finding_with("a"));
      results.generated["rs.seal"].failed = 1;
    }
    if ((causes & kKnown) != 0) {
      results.vectors[0].finding = results.findings.size();
      results.findings.emplace_back(finding_with("a")).known = true;
    }
    if ((causes & kStale) != 0) results.gate->stale.push_back({1, "gone"});
    results.interrupted = (causes & kInterrupted) != 0;

    const std::string xml = junit_report(results);
    std::vector<std::string> red;
    if (results.exit_status() != 0) red.emplace_back("verdict");
    if ((causes & kStale) != 0) red.emplace_back("up to date");
    if ((causes & kAdapter) != 0) red.emplace_back("protocol.exit");
    if ((causes & kNew) != 0) red.emplace_back("rs.seal");
    EXPECT_EQ(select(xml, "//testcase[failure or error]/@name"), red);
    EXPECT_EQ(select(xml, "//testcase[@name='rs.seal.layout/one']/skipped").size(),
              (causes & kKnown) != 0 ? 1U : 0U);
    EXPECT_EQ(names(xml), names(junit_report(passing())));
  }
}

TEST(Json, KeepsAnExampleWhole) {
  const std::string text = kHostile + std::string(100'000, 'a');
  Results results = failing(text);
  results.seed = UINT64_MAX;
  const Json report = Json::parse(json_report(results));
  const Json& example = report.at("findings").at(0).at("example");
  EXPECT_EQ(example.at("input").at("payload"), to_hex(text));
  EXPECT_EQ(example.at("after").at(0).at("input"), example.at("input"));
  EXPECT_EQ(example.at("actual").at("fields").at("payload"), to_hex(text + "!"));
  EXPECT_EQ(example.at("actual").at("stderr"), escape(text));
  EXPECT_EQ(report.at("seed"), "18446744073709551615");
}

std::vector<std::string> marks(const Values& expected, const Values& actual) {
  Results results = failing("a");
  results.findings[0].example->expected.fields = expected;
  results.findings[0].example->actual.fields = actual;
  return select(body_of(html_report(results)), "//code[contains(@class, 'value')]/mark");
}

TEST(Html, MarksOnlyWhatDiffers) {
  EXPECT_THAT(marks({"abcd"}, {"aXd"}), ElementsAre("bc", "X"));
  EXPECT_THAT(marks({"aa"}, {"aaa"}), ElementsAre("", "a"));
  const std::string run(50'000, 'a');
  EXPECT_THAT(marks({run + "\n" + run}, {run + "\r" + run}), ElementsAre("\\n", "\\r"));
}

TEST(Html, FindsOneMissingHeaderAmongHundreds) {
  Values all = {"payload"};
  for (int i = 100; i < 400; ++i) all.insert(all.end(), {fmt::format("n{}", i), "v"});
  Values fewer = all;
  fewer.erase(fewer.begin() + 401, fewer.begin() + 403);
  EXPECT_THAT(marks(all, fewer), ElementsAre("n300", "v"));
  EXPECT_THAT(marks(fewer, all), ElementsAre("n300", "v"));
}

TEST(Html, BlamesTheRuleThatIsBrokenAndNotTheOneThatAVectorAimsAt) {
  Results results = failing("a");
  results.vectors[0].rule = "rs.seal.base64";
  const std::string body = body_of(html_report(results));
  EXPECT_THAT(select(body, "//tr[@class='item failed']//summary"), ElementsAre("rs.seal.layout"));
  EXPECT_THAT(select(body, "//tr[@class='item affected']//summary"), ElementsAre("rs.seal.base64"));
}

TEST(Alignment, NeverCutsACharacter) {
  EXPECT_EQ(contrast("a\u00e9z", "a\u00e8z").different, "\u00e9");
  EXPECT_EQ(contrast("a\u00e9z", "a\u0129z").different, "\u00e9");
}

}  // namespace
}  // namespace wirecheck
