#include <algorithm>

#include "cli/arguments.h"
#include "runner/outputs.h"
#include "support/hex.h"
#include "support/interrupt.h"

namespace wirecheck {
namespace {

// No report of an earlier run may pass for this one's, however this one ends. So they are found
// without parsing, which can fail, and emptied at once; those that stay empty are removed.
class OldReports {
 public:
  explicit OldReports(const std::vector<std::string>& words) {
    const auto end = std::ranges::find(words, "--");
    if (std::ranges::any_of(words.begin(), end,
                            [](Bytes word) { return word == "-h" || word == "--help"; }) ||
        words.empty() || !std::ranges::contains(kReportingCommands, words[0])) {
      return;
    }
    for (auto word = words.begin(); word != end; ++word) {
      for (const ReportFormat& format : report_formats()) {
        if (*word == format.option && word + 1 != end) retire(word[1]);
        if (word->starts_with(format.option + "=")) retire(word->substr(format.option.size() + 1));
      }
    }
  }
  OldReports(const OldReports&) = delete;
  OldReports& operator=(const OldReports&) = delete;

  ~OldReports() {
    std::error_code stays_empty;
    for (const std::filesystem::path& path : paths_) {
      if (!is_symlink(path, stays_empty) && is_empty(path, stays_empty)) remove(path, stays_empty);
    }
  }

 private:
  static constexpr std::string_view kReportingCommands[] = {"run", "fuzz", "interop"};

  void retire(const std::filesystem::path& path) {
    if (retire_report(path)) paths_.push_back(path);
  }

  std::vector<std::filesystem::path> paths_;
};

// CLI11 reads meaning into some arguments, and more with each release: [a,b] is a list, [[aa]] is
// [a], {} is nothing, ++ ends a command, and --name= takes the next word. So it sees no such word.
std::string mask(Bytes word) {
  std::string masked;
  for (const char byte : word) {
    masked += Bytes("%[]{}+'\"`\\").contains(byte) ? "%" + to_hex({&byte, 1}) : std::string{byte};
  }
  return word.ends_with('=') ? masked + "%__" : masked;
}

std::string unmask(Bytes masked) {
  std::string word;
  for (std::size_t at = 0; (at = masked.find('%')) != Bytes::npos;) {
    word.append(masked.substr(0, at)).append(from_hex(masked.substr(at + 1, 2)).value_or(""));
    masked.remove_prefix(std::min(at + 3, masked.size()));
  }
  return word.append(masked);
}

// An option that does not exist leaves its value to be taken for something else, so it comes first.
void refuse_unknown_option(const CLI::App& root) {
  for (const std::string& word : root.remaining(/*recurse=*/true)) {
    if (word.size() < 2 || !word.starts_with('-') || word == "--") continue;
    throw UserError("unknown option " + quote(unmask(word)) + "\nSee --help.");
  }
}

void parse(CLI::App& root, const std::vector<std::string>& words) {
  for (CLI::App* command : root.get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) {
      option->transform([](const std::string& value) { return unmask(value); });
    }
  }
  std::vector<std::string> reversed(words.size());
  std::ranges::transform(words, reversed.rbegin(), mask);
  try {
    root.parse(reversed);
  } catch (const CLI::Success&) {
    throw;
  } catch (const CLI::ParseError& error) {
    refuse_unknown_option(root);
    throw UserError(printable(unmask(error.what())) + "\nSee --help.");
  } catch (const UserError&) {
    refuse_unknown_option(root);
    throw;
  }
}

// Later releases of CLI11 would reflow the examples as prose.
class VerbatimFooter : public CLI::Formatter {
  std::string make_footer(const CLI::App* /*app*/) const override { return ""; }
  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    const std::string help = Formatter::make_help(app, std::move(name), mode);
    return help.substr(0, help.find_last_not_of('\n') + 1) + "\n\n" + app->get_footer() + "\n";
  }
};

int run_command_line(Invocation& call) {
  CLI::App root("Fuzzing and conformance suite for message envelopes.", "wirecheck");
  root.set_version_flag("--version", "wirecheck " WIRECHECK_VERSION);
  root.require_subcommand(0, 1);
  root.formatter(std::make_shared<VerbatimFooter>());
  root.get_formatter()->column_width(32);
  const OldReports old_reports(call.words);
  for (AddCommand* add : {add_run, add_fuzz, add_interop, add_bench, add_init, add_adapter,
                          add_oracle, add_explain, add_inspect, add_seal, add_encode}) {
    add(root, call);
  }
  root.footer(R"(Start with `wirecheck init python`, then `wirecheck run -- python3 adapter.py`.
`wirecheck COMMAND --help` has each command's options and examples.

Exit status: 0 conforms (warnings allowed), 1 does not conform, 2 could not be checked.)");
  try {
    parse(root, call.words);
  } catch (const CLI::Success& request) {
    return root.exit(request);
  }
  if (root.get_subcommands().empty()) system::print_error(root.help());
  return call.status;
}

}  // namespace
}  // namespace wirecheck

int main(int argc, char** argv) {
  using namespace wirecheck;
  system::reserve_standard_descriptors();
  Invocation call{argv[0], {argv + 1, argv + argc}};
  std::string message;
  try {
    return run_command_line(call);
  } catch (const UserError& error) {
    message = error.what();
  } catch (const Interrupted&) {
    message = "interrupted";
  } catch (const std::exception& error) {
    message = printable(error.what());
  }
  system::print_error("wirecheck: " + call.make_masker().mask_text(message) + "\n");
  return 2;
}
