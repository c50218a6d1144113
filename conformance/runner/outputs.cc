#include "runner/outputs.h"

#include <algorithm>
#include <fstream>

#include "cases/vector.h"
#include "core/judge.h"
#include "reports/renderers.h"
#include "reports/terminal.h"
#include "reports/wording.h"
#include "runner/interop/trip.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSignatureWithin = 8192;

VectorSet parse_saved(const fs::path& path, std::string_view text) {
  VectorSet vectors;
  if (!text.empty()) parse_vectors(path.string(), text, vectors);
  return vectors;
}

// In interop the fault can be the reader's, and then it is the reader's request that shows it.
Request faulty_request(const Example& example) {
  return example.written && !example.writers_fault ? *reading_of(example.request, *example.written)
                                                   : example.request;
}

// Adds to the file: what an earlier search saved may be found by no later one.
std::string with_examples(VectorSet vectors, const Results& results) {
  for (const Finding& finding : results.findings) {
    if (!finding.example || !finding.example->repeats || finding.known) continue;
    const Example& example = *finding.example;
    const Request request = faulty_request(example);
    const bool saved = std::ranges::any_of(vectors.all(), [&](const Vector& vector) {
      return vector.request == request && vector.after == example.earlier;
    });
    if (!saved)
      vectors.add(vector_for(finding.rule, headline_of(finding).text, request, example.earlier));
  }
  return write_vectors(vectors.all());
}

// The files that a command's words name, also inside a line for a shell or behind an `=`.
std::vector<fs::path> files_named_in(std::span<const std::string> commands) {
  std::vector<fs::path> files;
  for (const std::string& word : commands) {
    std::vector<std::string_view> names = {word};
    for (const char quote_mark : {'\'', '"'}) {
      std::ranges::copy(split(word, quote_mark), std::back_inserter(names));
    }
    std::string spaced = word;
    std::ranges::replace_if(
        spaced, [](char byte) { return Bytes("\t\n'\"=;&|<>()").contains(byte); }, ' ');
    std::ranges::copy(split(spaced), std::back_inserter(names));
    for (const fs::path name : names) {
      if (std::error_code absent; fs::is_regular_file(name, absent)) files.push_back(name);
    }
  }
  return files;
}

// Masks every string that comes from a command line or from an adapter's free text.
void mask_secrets(const SecretMasker& masker, Results& results) {
  const auto mask = [&](auto&... texts) { ((texts = masker.mask_text(texts)), ...); };
  mask(results.adapter);
  masker.mask_command(results.adapter_command);
  if (results.gate) masker.mask_command(results.gate->update_command);
  for (Finding& finding : results.findings) {
    mask(finding.description, finding.log, finding.effect);
    if (!finding.example) continue;
    Example& example = *finding.example;
    mask(example.actual.text, example.actual.log);
    if (example.written) mask(example.written->text, example.written->log);
    masker.mask_command(example.rerun);
  }
}

}  // namespace

std::span<const ReportFormat> report_formats() {
  static const ReportFormat formats[] = {
      {"--html", "Write a page to read, or to send to a maintainer", html_report, "<!",
       " - Wirecheck</title>"},
      {"--markdown", "Write a summary for a CI job or a pull request", markdown_report,
       "## :", "\n\nWirecheck "},
      {"--junit", "Write JUnit XML, for a CI service's test view", junit_report, "<?xml",
       "<testsuites name=\"wirecheck "},
      {"--json", "Write everything as JSON, for programs", json_report, "{\n  \"format\"",
       ",\n  \"wirecheck\": \""},
  };
  return formats;
}

void check_outputs(const Outputs& outputs, std::vector<fs::path> inputs,
                   std::span<const std::string> commands) {
  if (const fs::path& saved = outputs.saved_vectors; !saved.empty()) {
    check_writable(saved);
    if (fs::exists(saved) && !is_stream(saved)) {
      parse_saved(saved, read_file(saved, kMaxVectorFileSize));
    }
    inputs.push_back(saved);
  }
  const std::vector<fs::path> named = files_named_in(commands);
  for (const auto& [option, path] : outputs.reports) {
    if (path.empty()) continue;
    check_writable(path);
    if (is_stream(path)) continue;
    const fs::path& report = path;
    const auto is_it = [&](const fs::path& other) { return is_same_file(report, other); };
    const auto holds_it = [&](const fs::path& folder) {
      return report.extension() == ".json" && is_it(folder / report.filename());
    };
    const std::string clash = option + " would overwrite " + printable(path.string());
    if (std::ranges::any_of(named, is_it)) {
      throw UserError(clash + ", which is in the adapter's command");
    }
    if (std::ranges::any_of(inputs, is_it) || std::ranges::any_of(inputs, holds_it)) {
      throw UserError(clash + ", which another option also uses");
    }
    inputs.push_back(path);
  }
}

bool retire_report(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error) || is_stream(path)) return false;
  std::string head(kSignatureWithin, '\0');
  std::ifstream(path).read(head.data(), head.size());
  if (std::ranges::none_of(report_formats(), [&](const ReportFormat& format) {
        return head.starts_with(format.opening) && head.contains(format.signature);
      })) {
    return false;
  }
  fs::resize_file(path, 0, error);
  return true;
}

int publish(Results results, const Outputs& outputs, const SecretMasker& masker) {
  mask_secrets(masker, results);
  // Not fmt::print, which throws when standard output is closed: the files matter more.
  std::fputs(terminal_report(results, Palette::for_stdout()).c_str(), stdout);
  std::fflush(stdout);
  std::string errors;
  const auto attempt = [&](const fs::path& path, const auto& write) {
    try {
      if (!path.empty()) write();
    } catch (const std::exception& error) {
      errors.append(errors.empty() ? "" : "\n").append(error.what());
    }
  };
  attempt(outputs.saved_vectors, [&] {
    edit_file(outputs.saved_vectors, kMaxVectorFileSize, [&](std::string_view text) {
      return with_examples(parse_saved(outputs.saved_vectors, text), results);
    });
  });
  for (const ReportFormat& format : report_formats()) {
    const fs::path& path = outputs.reports.at(format.option);
    attempt(path, [&] { write_file(path, format.render(results)); });
  }
  if (!errors.empty()) throw UserError(errors);
  return results.exit_status();
}

}  // namespace wirecheck
