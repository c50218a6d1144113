#include "cli/arguments.h"

#include <algorithm>

#include "core/spec.h"

namespace wirecheck {

void add_policy_options(CLI::App& app, Policy& policy) {
  const auto add = [&](const char* option, auto& names, const auto& opposite, const char* help) {
    add_list(app, option, names, "TOLERANCE", help)
        ->delimiter(',')
        ->check(one_of(all_tolerances(), &Tolerance::name))
        ->each([&](const std::string& name) {
          if (std::ranges::contains(opposite, name))
            throw UserError(name + " is both allowed and denied");
        });
  };
  app.add_flag("--strict", policy.strict, "Fail on tolerated answers too");
  add("--allow", policy.allowed, policy.denied, "Accept this, even under --strict");
  add("--deny", policy.denied, policy.allowed, "Fail on this tolerated answer");
}

void add_timeout(CLI::App& app, Seconds& timeout) {
  add_seconds(app, "--timeout", 0.001, timeout, "The time allowed for each reply [10]");
}

void add_report_options(CLI::App& app, Outputs& outputs) {
  for (const ReportFormat& format : report_formats()) {
    add_path(app, format.option, outputs.reports[format.option], format.help)->group("Reports");
  }
  add_path(app, "--save", outputs.saved_vectors, "Add each finding's example to this vector file")
      ->group("Reports");
}

void add_adapter_command(CLI::App& app, const Invocation& call, std::vector<std::string>& command) {
  const auto store = [&](const std::vector<std::string>& parsed) {
    const auto dashes = std::ranges::find(call.words, "--");
    command = dashes == call.words.end() ? parsed : std::vector(dashes + 1, call.words.end());
    if (command.empty() || command[0] != parsed[0]) {
      throw UserError(quote(parsed[0]) +
                      " is no option, and the adapter's command belongs after --");
    }
  };
  app.add_option_function<std::vector<std::string>>("command", store,
                                                    "The adapter's command line, after --")
      ->required()
      ->type_name("");
}

}  // namespace wirecheck
