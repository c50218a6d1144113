#include "runner/check.h"

#include "cli/arguments.h"
#include "support/interrupt.h"

namespace wirecheck {

void add_interop(CLI::App& root, Invocation& call) {
  const auto options = std::make_shared<CheckOptions>(CheckOptions{call.program});
  const auto outputs = std::make_shared<Outputs>();
  CLI::App& app =
      *root.add_subcommand("interop", "Send what each implementation writes to each that reads");
  add_list(app, "--only", options->selection.only, "GLOB",
           "Only the messages with this ID or writing operation");
  add_list(app, "--skip", options->selection.skip, "GLOB", "All but those messages");
  add_timeout(app, options->timeout);
  add_report_options(app, *outputs);
  app.add_option(
         "implementation", options->adapter_command,
         "NAME=COMMAND, with the command as a shell takes it; the reference always takes part")
      ->required()
      ->type_name("");
  app.footer(
      "Example:\n  wirecheck interop old=./adapter-v1 'new=python3 adapter.py' --html "
      "interop.html");
  app.callback([=, &call] {
    auto files = outputs->reports;
    files["--save"] = outputs->saved_vectors;
    for (const auto& [option, path] : files) {
      // An option that lacks its file would swallow an implementation, which would go unchecked.
      const Bytes name = path.native();
      if (name.find('=') < name.find('/')) throw no_file_name(option, name, "NAME=COMMAND");
    }
    check_outputs(*outputs, {}, options->adapter_command);
    catch_interrupts();
    call.status = publish(interop(*options), *outputs, call.make_masker());
  });
}

}  // namespace wirecheck
