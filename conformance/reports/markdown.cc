// A backslash does not stop GitHub from linking @name, #12 or an address; only code does. So
// whatever is not a plain word goes into a code span, and examples go into indented code blocks.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "reports/renderers.h"
#include "reports/terminal.h"
#include "reports/wording.h"
#include "support/escape.h"
#include "support/split.h"

namespace wirecheck {
namespace {

// A GitHub comment holds 65,536 characters. This leaves room for a job's own lines.
constexpr std::size_t kMostBytes = 60'000;
constexpr std::size_t kMostForFindings = 45'000;
constexpr std::size_t kMostInFull = 20;
constexpr std::size_t kMostStale = 20;

// The two characters that could end a span or a table's cell are spelled as bytes.
std::string code(Bytes text) {
  std::string span = "`";
  for (const char byte : clipped(text)) {
    span += byte == '`' ? "\\x60" : byte == '|' ? "\\x7c" : std::string(1, byte);
  }
  return span + "`";
}

bool is_plain(Bytes word) {
  const auto is_hex = [](char byte) { return std::isxdigit(byte) != 0; };
  const auto is_wordy = [](char byte) {
    return std::isalnum(byte) != 0 || byte == '-' || byte == '\'' || byte == ',';
  };
  // GitHub also links GH-12, and what looks like a commit.
  const bool is_reference = (word.size() >= 7 && std::ranges::all_of(word, is_hex)) ||
                            (word.size() > 3 && std::tolower(word[0]) == 'g' &&
                             std::tolower(word[1]) == 'h' && word[2] == '-');
  return word.empty() || word == "->" ||
         (std::isalnum(word[0]) != 0 && std::ranges::all_of(word, is_wordy) && !is_reference);
}

// Any text as inline Markdown. REQUIRES: it does not start a line, where "1." would start a list.
std::string prose(Bytes text) {
  const std::string line = clipped(text);
  std::string out;
  for (Bytes word : split(line)) {
    if (!out.empty()) out += ' ';
    if (word.starts_with('(')) {
      out += '(';
      word.remove_prefix(1);
    }
    const Bytes core = word.substr(0, word.find_last_not_of(".,:;)") + 1);
    out += is_plain(core) ? std::string(core) : code(core);
    out += word.substr(core.size());
  }
  return out;
}

// The project's own text, which marks its code already and mentions nobody.
std::string own_prose(Bytes text) {
  const std::vector<Bytes> pieces = split_at_code(text);
  std::string out;
  for (std::size_t i = 0; i < pieces.size(); i += 2) {
    for (const char byte : pieces[i]) {
      if (Bytes("\\`*_~[<&$").contains(byte)) out += '\\';
      out += byte;
    }
    if (i + 1 < pieces.size()) out += code(pieces[i + 1]);
  }
  return out;
}

std::string code_block(Bytes text) {
  std::string block;
  for (const Bytes line : split(text, '\n')) block += "    " + whole_or_left_out(line) + "\n";
  return block;
}

// Blocks, as far as they fit.
class Document {
 public:
  // Returns whether it fitted.
  bool add(const std::string& block, std::size_t limit = kMostBytes) {
    const bool fits = text_.size() + block.size() < limit;
    if (fits && !block.empty()) text_ += block + "\n";
    cut_ |= !fits;
    return fits;
  }

  std::string finish() const {
    return text_ + (cut_ ? "_Cut to fit a comment. `--html` and `--json` have more._\n" : "");
  }

 private:
  std::string text_;
  bool cut_ = false;
};

std::string verdict_block(const Results& results) {
  const char* const sign = results.by_status<const char*>("white_check_mark", "x", "warning");
  std::string text = fmt::format("## :{}: {}: {}\n\n", sign, verdict_word(results),
                                 prose(verdict_sentence(results)));
  text +=
      fmt::format("Wirecheck {} `{}`, {} ({:.1f} s, seed `{}`).\n", WIRECHECK_VERSION,
                  name_of(results.command), tally_sentence(results), results.seconds, results.seed);
  for (const std::string& remark : remarks(results)) text += "\nNote: " + prose(remark) + "\n";
  return text;
}

std::string grid_block(const Results& results) {
  const std::vector<std::string>& names = results.implementations;
  if (results.grid.empty()) return "";
  std::string text = "| Writer \\ reader |";
  std::string rule = "|---|";
  for (const std::string& name : names) {
    text += " " + code(name) + " |";
    rule += "---|";
  }
  text += "\n" + rule;
  for (std::size_t i = 0; i < results.grid.size(); ++i) {
    const InteropCell& cell = results.grid[i];
    if (i % names.size() == 0) text += "\n| " + code(cell.writer) + " |";
    text += fmt::format(" {0}{1}{0} |", cell.lost > 0 ? "**" : "", cell_text(cell));
  }
  return text + "\n";
}

std::string finding_block(const Finding& finding, std::size_t number) {
  const std::string extent = extent_of(finding);
  std::string text =
      fmt::format("### {}. {}: {}{}\n\n", number, prose(status_of(finding) + kind_of(finding)),
                  code(finding.rule), extent.empty() ? "" : " (" + prose(extent) + ")");
  if (!finding.when.empty()) text += "**When:** " + prose(finding.when) + "\n\n";
  if (!finding.effect.empty()) text += "**Effect:** " + prose(finding.effect) + "\n\n";
  const Headline headline = headline_of(finding);
  text += fmt::format("**{}:** {}\n", headline.label,
                      headline.is_own ? own_prose(headline.text) : prose(headline.text));
  if (number > kMostInFull) return text;
  const std::string details = finding_details(finding, {}, Summary::without);
  if (details.empty()) return text;
  return text + fmt::format("\n<details{}><summary>Details</summary>\n\n{}\n</details>\n",
                            number == 1 ? " open" : "", code_block(details));
}

void add_findings(Document& document, const Results& results) {
  const std::size_t all = std::ranges::count_if(results.findings, &Finding::is_news);
  std::size_t shown = 0;
  while (shown < all &&
         document.add(finding_block(results.findings[shown], shown + 1), kMostForFindings)) {
    ++shown;
  }
  if (shown < all) document.add("And " + counted(all - shown, "more finding") + ".\n");
}

std::string stale_block(const GateResult& gate) {
  if (gate.stale.empty()) return "";
  std::string text = "### Stale known failures\n\n";
  for (const std::string& line : describe(gate.stale, gate, kMostStale))
    text += "- " + code(line) + "\n";
  return text + "\nRun again with `--update-known-failures`.\n";
}

std::string warnings_block(const std::vector<Warning>& warnings) {
  if (warnings.empty()) return "";
  std::string text = "### Warnings\n\n| Tolerance | Cases | Such as |\n|---|--:|---|\n";
  for (const Warning& warning : warnings) {
    text += fmt::format("| {} | {} | {} |\n", code(warning.tolerance), with_commas(warning.cases),
                        code(warning.first_case));
  }
  return text;
}

}  // namespace

std::string markdown_report(const Results& results) {
  Document document;
  document.add(verdict_block(results));
  document.add(grid_block(results), kMostForFindings);
  add_findings(document, results);
  if (results.gate) document.add(stale_block(*results.gate));
  document.add(warnings_block(results.warnings));
  return document.finish();
}

}  // namespace wirecheck
