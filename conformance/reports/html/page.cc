// The page as a whole. Nothing reaches it but the files beside this one and an escaped tree.
#include <fmt/format.h>

#include <algorithm>

#include "core/spec.h"
#include "reports/html/sections.h"
#include "reports/renderers.h"
#include "reports/wording.h"
#include "support/embedded.h"
#include "support/escape.h"
#include "support/hex.h"
#include "wirecheck/base64.h"

namespace wirecheck {

std::span<const EmbeddedFile> page_files();

namespace html {
namespace {

std::string_view page_file(std::string_view ending) {
  return std::ranges::find_if(page_files(),
                              [&](const EmbeddedFile& file) { return file.path.ends_with(ending); })
      ->content;
}

std::string hex_to_base64(Bytes hex) {
  const std::string bytes = *from_hex(hex);
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(bytes, text.data());
  return text;
}

void put_verdict(Element body, const Results& results) {
  Element header = body.add("header", results.by_status<Bytes>("right", "failed", "tolerated"));
  header.add("p", "brand").text(fmt::format("Wirecheck {} report", name_of(results.command)));
  Element heading = header.add("h1");
  heading.add("span", "verdict").text(verdict_word(results));
  heading.text(" " + verdict_sentence(results));

  const Tally& tally = results.tally;
  put_bar(header, tally);
  Element counts = header.add("ul", "counts");
  counts.add("li").text(counted(tally.total(), "case"));
  for (const auto& [count, result] : counts_by_result(tally)) {
    if (count > 0) counts.add("li", result).text(fmt::format("{} {}", with_commas(count), result));
  }
  for (const std::string& remark : remarks(results)) header.add("p", "remark").text(remark);
}

void put_stale(Element parent, const GateResult& gate) {
  constexpr std::size_t kMostListed = 200;
  if (gate.stale.empty()) return;
  Element section = add_section(parent, "stale", "Stale known failures");
  put_prose(section.add("p", "lead"), "Run again with `--update-known-failures`.");
  Element list = section.add("ul");
  for (const std::string& line : describe(gate.stale, gate, kMostListed)) {
    list.add("li", "item failed").add("code").text(line);
  }
}

void put_grid(Element parent, const Results& results) {
  if (results.grid.empty()) return;
  Element section = add_section(parent, "grid", "Who can read whom");
  Element table = section.add("div", "scroll").add("table", "grid");
  Element row = table.add("thead").add("tr");
  row.add("th").text("Writer \\ reader");
  for (const std::string& name : results.implementations)
    row.add("th").set("scope", "col").text(name);
  Element rows = table.add("tbody");
  for (std::size_t i = 0; i < results.grid.size(); ++i) {
    const InteropCell& pair = results.grid[i];
    if (i % results.implementations.size() == 0) {
      row = rows.add("tr");
      row.add("th").set("scope", "row").text(pair.writer);
    }
    Element cell = row.add("td", pair.messages == 0 ? "" : pair.lost == 0 ? "right" : "failed");
    cell.add("div").text(describe(pair));
    for (const std::size_t index : pair.findings) put_link(cell, results, index);
  }
}

void put_warnings(Element parent, const Results& results) {
  if (results.warnings.empty()) return;
  Element section = add_section(parent, "warnings", "Warnings");
  put_prose(section.add("p", "lead"),
            "These answers are tolerated, and fail only under `--strict`, and without `--allow`.");
  Element table = add_table(section, "warnings", {"Tolerance", "Answer", "Cases", "Such as"});
  for (const Warning& warning : results.warnings) {
    Element row = table.add("tr", "item tolerated");
    row.add("td").add("code").text(warning.tolerance);
    const Tolerance* const tolerance = find_tolerance(warning.tolerance);
    put_prose(row.add("td"), tolerance != nullptr ? Bytes(tolerance->answer) : "");
    row.add("td", "count").text(with_commas(warning.cases));
    row.add("td").add("code").text(warning.first_case);
  }
}

void put_generated(Element parent, const Results& results) {
  if (results.generated.empty()) return;
  Element table = add_table(add_section(parent, "generated", "Generated cases"), "generated",
                            {"Operation", "Results"});
  for (const auto& [operation, tally] : results.generated) {
    Element row = table.add("tr", fmt::format("item {}", worst_result(tally)));
    row.add("td").add("code").text(operation);
    Element cell = row.add("td", "share");
    put_bar(cell, tally);
    cell.text(tally_sentence({.tally = tally}));
  }
}

void put_circumstances(Element body, const Results& results) {
  Element footer = body.add("footer");
  if (!results.adapter_command.empty()) {
    footer.add("p").text("Adapter: ").add("code").text(shell_words(results.adapter_command));
  }
  footer.add("p").text(fmt::format("Wirecheck {}, seed {}, {:.1f} s.", WIRECHECK_VERSION,
                                   results.seed, results.seconds));
}

}  // namespace
}  // namespace html

std::string html_report(const Results& results) {
  using namespace html;
  pugi::xml_document document;
  const Element title = Element(document).add("title").text(
      fmt::format("{}: {} - Wirecheck", verdict_word(results), verdict_sentence(results)));
  Element page = Element(document).add("div", "page");
  put_verdict(page, results);
  const Element sections = page.add("main");
  if (results.gate) put_stale(sections, *results.gate);
  put_grid(sections, results);
  put_findings(sections, results);
  put_rules(sections, results);
  put_warnings(sections, results);
  put_generated(sections, results);
  put_circumstances(page, results);
  return fmt::format(fmt::runtime(page_file(".html")), fmt::arg("title", title.html()),
                     fmt::arg("page", page.html()), fmt::arg("style", page_file(".css")),
                     fmt::arg("script", page_file(".js")),
                     fmt::arg("style_hash", hex_to_base64(WIRECHECK_CSS_SHA256)),
                     fmt::arg("script_hash", hex_to_base64(WIRECHECK_JS_SHA256)));
}

}  // namespace wirecheck
