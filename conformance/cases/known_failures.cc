#include "cases/known_failures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cases/recipe.h"
#include "core/protocol.h"
#include "formats/registry.h"
#include "support/characters.h"
#include "support/escape.h"
#include "support/glob.h"
#include "support/lists.h"
#include "support/split.h"
#include "support/user_error.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

// Starts a comment that the writer owns, and so may replace.
constexpr std::string_view kHeading = "#:";
constexpr std::string_view kLegend =
    "Known failures, each with a pin (=...) of how it fails. Add \"flaky\" to one that varies.";
constexpr std::string_view kFormat = "2";

const Operation* operation_named(std::string_view name) {
  const Operation* const operation = find_operation(name);
  if (operation == nullptr) throw UserError("unknown operation " + quote(name));
  return operation;
}

void read_operations(std::span<const std::string_view> names, KnownFailures& known) {
  for (const std::string_view name : names) {
    known.large_requests |= name == kLargeRequests;
    if (name == kLargeRequests) continue;
    add_once(known.operations, operation_named(name));
  }
}

// Takes `word` out of `words`, and says whether it was there.
bool take_flag(std::vector<std::string_view>& words, std::string_view word) {
  return std::erase(words, word) > 0;
}

// What follows the name: [OPERATION COUNT] =PINS.
void read_pins(std::span<const std::string_view> words, KnownFailure& entry) {
  if (!words.back().starts_with('=') || words.size() != (entry.generated ? 3 : 1)) {
    throw UserError(fmt::format(
        "unexpected {}: a line is ID =PIN or generated RULE OPERATION COUNT =PINS, then perhaps "
        "flaky; a comment starts with #",
        quote(words.front(), 40)));
  }
  if (has_wildcard(entry.name)) throw UserError("a glob cannot have a pin");
  entry.pins = unpack(words.back().substr(1)).value_or(Pins());
  if (entry.pins.empty() || (entry.generated && words[1] != std::to_string(entry.pins.size()))) {
    throw UserError("the pins are damaged: delete the line, and update the list");
  }
  if (entry.generated) entry.operation = operation_named(words[0]);
}

KnownFailure read_entry(std::span<const std::string_view> words) {
  KnownFailure entry;
  entry.generated = words.front() == "generated";
  if (entry.generated) words = words.subspan(1);
  if (words.empty()) throw UserError("\"generated\" needs a rule after it");
  entry.name = words.front();
  if (entry.name.starts_with("<<<<<<<")) {
    throw UserError("a merge has left a conflict here: keep either side, and update the list");
  }
  if (entry.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-/*?[]!") != Bytes::npos) {
    throw UserError(quote(entry.name) + " is not an ID or a glob");
  }
  std::vector rest(words.begin() + 1, words.end());
  entry.flaky = take_flag(rest, "flaky");
  entry.crash = take_flag(rest, "crash");
  if (!rest.empty()) read_pins(rest, entry);
  return entry;
}

// Says whether the line was one of those that describe the list. A vector can have the same name.
bool read_setting(std::span<const std::string_view> words, KnownFailures& known) {
  const std::span<const std::string_view> values = words.subspan(1);
  const std::string_view first = values.empty() ? "" : values.front();
  const bool numeric = first.find_first_of("0123456789") == 0 && values.size() == 1;
  if (words[0] == "operations") {
    read_operations(values, known);
  } else if (words[0] == "options" && first.starts_with("--")) {
    known.options.assign(values.begin(), values.end());
  } else if (words[0] == "release" && numeric) {
    known.release = first;
  } else if (words[0] != "format" || !numeric) {
    return false;
  } else if (first != kFormat) {
    throw UserError(fmt::format("this release reads format {}, not {}", kFormat, quote(first)));
  }
  return true;
}

class Reader {
 public:
  void read_line(std::string_view line, std::size_t number) {
    if (!is_utf8(line) || line.contains('\0')) throw UserError("the file is not UTF-8");
    // Files that were joined together have a byte order mark in the middle too.
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    line = trim(line);
    if (line.contains('\r')) throw UserError("lines must end in LF or CRLF, not CR");
    if (line.starts_with(kHeading)) {
      cause_ = trim(line.substr(kHeading.size()));
    } else if (line.starts_with('#')) {
      pending_.emplace_back(line);
    } else if (line.empty()) {
      release_comments();
    } else {
      read_words(line, number);
    }
  }

  KnownFailures finish() {
    release_comments();
    return std::move(known_);
  }

 private:
  void read_words(std::string_view line, std::size_t number) {
    const std::size_t comment = std::min(line.find('#'), line.size());
    const std::string remark(line.substr(comment));
    std::string lowered = lowercase_ascii(trim(line.substr(0, comment)));
    std::ranges::replace(lowered, '\t', ' ');
    const std::vector<std::string_view> words = split(lowered);
    if (words.empty()) throw UserError("the line holds no entry");
    if (read_setting(words, known_)) {
      // The heading above this line is the legend, and no cause.
      cause_.clear();
      if (!remark.empty()) pending_.push_back(comment_line(remark));
      release_comments();
      return;
    }
    KnownFailure& entry = known_.entries.emplace_back(read_entry(words));
    entry.comments = std::exchange(pending_, {});
    entry.remark = remark;
    entry.cause = cause_;
    entry.line = number;
  }

  void release_comments() {
    known_.comments.insert(known_.comments.end(), pending_.begin(), pending_.end());
    pending_.clear();
  }

  KnownFailures known_;
  std::vector<std::string> pending_;
  std::string cause_;
};

}  // namespace

std::string KnownFailure::text() const {
  return fmt::format(
      "{}{}{}{}{}", generated ? "generated " : "", name,
      operation != nullptr ? fmt::format(" {} {}", operation->name, pins.size()) : "",
      crash ? " crash" : "", flaky ? " flaky" : "");
}

bool KnownFailure::names(bool is_generated, std::string_view id) const {
  return generated == is_generated && glob_matches(name, id);
}

std::string comment_line(const std::string& remark) {
  return remark.starts_with(kHeading) ? "# " + remark : remark;
}

KnownFailures parse_known_failures(std::string_view file_name, std::string_view text) {
  Reader reader;
  for (std::size_t number = 1; !text.empty(); ++number) {
    try {
      reader.read_line(get_text_line(text), number);
    } catch (const UserError& error) {
      throw UserError(fmt::format("{}:{}: {}", printable(file_name), number, error.what()));
    }
  }
  return reader.finish();
}

std::string write_known_failures(const KnownFailures& known) {
  std::string text;
  for (const std::string& comment : known.comments) text += comment + "\n";
  text += fmt::format("{}{} {}\nformat {}\n", text.empty() ? "" : "\n", kHeading, kLegend, kFormat);
  if (!known.release.empty()) text += "release " + known.release + "\n";
  if (!known.options.empty()) text += fmt::format("options {}\n", fmt::join(known.options, " "));
  text += "operations";
  for (const Operation* operation : known.operations) text.append(" ").append(operation->name);
  if (known.large_requests) text.append(" ").append(kLargeRequests);
  text += "\n";

  std::vector<std::string> causes;
  std::map<std::string, std::string> sections;
  for (const KnownFailure& entry : known.entries) {
    if (!sections.contains(entry.cause)) causes.push_back(entry.cause);
    std::string& section = sections[entry.cause];
    for (const std::string& comment : entry.comments) section += comment + "\n";
    section += entry.text() + (entry.pins.empty() ? "" : " =" + pack(entry.pins)) +
               (entry.remark.empty() ? "" : "  " + entry.remark) + "\n";
  }
  for (const std::string& cause : causes) {
    text += fmt::format("\n{}{}{}\n{}", kHeading, cause.empty() ? "" : " ", cause, sections[cause]);
  }
  return text;
}

}  // namespace wirecheck
