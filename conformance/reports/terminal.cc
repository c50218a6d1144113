#include "reports/terminal.h"

#include <fmt/format.h>

#include <algorithm>

#include "reports/comparison.h"
#include "reports/wording.h"
#include "support/escape.h"
#include "support/split.h"

namespace wirecheck {
namespace {

constexpr std::size_t kMostInFull = 20;
constexpr std::size_t kMostListed = 20;
constexpr std::size_t kMostLogLines = 8;
constexpr std::size_t kMostEarlier = 4;

// Labelled lines, with their texts in one column.
class Rows {
 public:
  explicit Rows(Palette palette) : palette_(palette) {}

  void add(std::string_view label, std::string_view text) {
    text_ += fmt::format("  {} {}\n", palette_.dim(fmt::format("{:<8}", label)), text);
  }

  // Behind a bar, so that no line starts with what the adapter wrote.
  void add_log(const std::string& log) {
    const std::vector<std::string_view> lines = split(log, '\n');
    const std::size_t first = lines.size() - std::min(lines.size(), kMostLogLines);
    for (std::size_t i = first; i < lines.size(); ++i) {
      add(i == first ? "stderr" : "", "| " + printable(lines[i].substr(0, 200)));
    }
  }

  const std::string& text() const { return text_; }

 private:
  Palette palette_;
  std::string text_;
};

std::string describe(const Request& request, const Parts& parts) {
  return fmt::format("{} {}", request.operation->name, one_line(parts).text);
}

std::string grid_table(const Results& results, Palette palette) {
  const std::vector<std::string>& names = results.implementations;
  constexpr std::string_view kCorner = "writer \\ reader";
  std::vector<std::string> cells;
  std::size_t width = kCorner.size();
  for (const InteropCell& cell : results.grid) {
    cells.push_back(cell_text(cell));
    width = std::max(width, cells.back().size());
  }
  for (const std::string& name : names) width = std::max(width, printable(name).size());
  const auto pad = [&](std::string_view text) { return fmt::format("{:<{}}", text, width + 2); };
  std::string table = palette.dim(pad(kCorner));
  for (const std::string& name : names) table += palette.bold(pad(printable(name)));
  for (std::size_t i = 0; i < results.grid.size(); ++i) {
    const InteropCell& cell = results.grid[i];
    if (i % names.size() == 0) table += "\n" + palette.bold(pad(printable(cell.writer)));
    const std::string text = pad(cells[i]);
    table += cell.messages == 0 ? text : cell.lost == 0 ? palette.green(text) : palette.red(text);
  }
  return table + "\n\n";
}

std::string findings_section(const Results& results, Palette palette) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : results.findings) {
    if (!finding.is_news()) continue;
    const std::string extent = extent_of(finding);
    text += fmt::format(
        "{} {}{}\n",
        palette.red(fmt::format("{}. {}{}", ++number, status_of(finding), kind_of(finding))),
        palette.bold(finding.rule), extent.empty() ? "" : " (" + extent + ")");
    if (number <= kMostInFull) text += finding_details(finding, palette) + "\n";
  }
  if (number > kMostInFull) text += "(--html or --json has an example of each)\n\n";
  return text;
}

std::string gate_section(const GateResult& gate, Palette palette) {
  const std::string label = gate.updated ? palette.green("removed") : palette.red("stale");
  std::string text;
  for (const std::string& line :
       describe(gate.updated ? gate.removed : gate.stale, gate, kMostListed)) {
    text += label + " " + line + "\n";
  }
  if (gate.updated || (gate.stale.empty() && gate.added + gate.changed == 0)) return text;
  return text + "To update the list:\n  " + shell_words(gate.update_command) + "\n\n";
}

}  // namespace

std::string finding_details(const Finding& finding, Palette palette, Summary summary) {
  Rows rows(palette);
  if (summary == Summary::with) {
    if (!finding.when.empty()) rows.add("when", printable(finding.when));
    if (!finding.effect.empty()) rows.add("effect", printable(finding.effect));
    const Headline headline = headline_of(finding);
    rows.add(headline.word, headline.text);
  }
  rows.add_log(finding.log);
  if (!finding.example) return rows.text();

  const Example& example = *finding.example;
  const std::size_t shown_earlier = std::min(example.earlier.size(), kMostEarlier);
  const auto earlier = std::span(example.earlier).last(shown_earlier);
  const Comparison comparison = compare(example, Detail::without);
  if (finding.hint.empty() && !example.catches.empty()) {
    rows.add("aimed at", printable(example.catches));
  }
  if (example.shrunk_from != 0 || !example.earlier.empty()) rows.add("case", origin_of(example));
  for (const Request& request : earlier) {
    rows.add("earlier", describe(request, lay_out_request(request, Detail::without)));
  }
  rows.add("fails", describe(example.request, comparison.input));
  if (example.nearest_passing)
    rows.add("passes", describe_passing_request(example.request, *example.nearest_passing));
  if (example.written) rows.add("written", one_line(*example.written, comparison.written).text);
  rows.add("expected", one_line(example.expected, comparison.expected, comparison.difference).text);
  const Line actual = one_line(example.actual, comparison.actual, comparison.difference);
  rows.add("actual", actual.text);
  if (actual.mark) rows.add("", std::string(*actual.mark, ' ') + palette.red("^"));
  rows.add_log(example.actual.log);
  if (!example.rerun.empty()) rows.add("rerun", shell_words(example.rerun));
  std::size_t id = 0;
  for (const Request& request : earlier) rows.add("request", pasteable(request, ++id));
  rows.add("request", pasteable(example.request, ++id));
  return rows.text();
}

std::string terminal_report(const Results& results, Palette palette) {
  std::string text = findings_section(results, palette);
  if (!results.grid.empty()) text += grid_table(results, palette);
  if (results.gate) text += gate_section(*results.gate, palette);
  for (const Warning& warning : results.warnings) {
    text += fmt::format("{} {}\n", palette.yellow("warning"), describe(warning));
  }
  if (!results.warnings.empty()) {
    text += palette.dim(
                "A warning fails only under --strict, and without --allow; see `wirecheck explain "
                "NAME`.") +
            "\n";
  }
  for (const std::string& remark : remarks(results)) text += remark + "\n";
  text +=
      fmt::format("{} ({:.1f} s{})\n", tally_sentence(results), results.seconds,
                  results.command == Command::fuzz ? fmt::format(", seed {}", results.seed) : "");
  const std::string word = verdict_word(results);
  return text + fmt::format("{} {}\n",
                            results.exit_status() == 0 ? palette.green(word) : palette.red(word),
                            verdict_sentence(results));
}

}  // namespace wirecheck
