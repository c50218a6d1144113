#include "inspect/inspect.h"
#include "cli/arguments.h"

namespace wirecheck {

void add_inspect(CLI::App& root, Invocation& call) {
  const auto options = std::make_shared<inspect::Options>();
  CLI::App& app =
      *root.add_subcommand("inspect", "Show the messages in real data, and what is wrong");
  app.add_option("file", options->path, "The input; - is standard input")
      ->required()
      ->type_name("");
  add_text(app, "--as", options->kind, "KIND",
           "stream, lines, rs, msg, relay or relay-wire [stream]")
      ->transform(CLI::IsMember(inspect::kind_names(), CLI::ignore_case).description(""));
  app.add_flag("--json", options->json, "One object a line for each record");
  add_text(app, "--repair", options->repair, "OUT",
           "Write the records of a stream file to a new, sound one");
  app.footer(R"(Examples:
  wirecheck inspect orders.ss
  wirecheck inspect --repair sound.ss damaged.ss
  ./producer | wirecheck inspect --as lines --json - | jq .payload_text

Exit status: 0 sound (warnings allowed), 1 damaged, 2 could not be read.)");
  app.callback([options, &call] { call.status = inspect::run(*options); });
}

}  // namespace wirecheck
