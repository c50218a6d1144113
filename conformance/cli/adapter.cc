#include "cli/arguments.h"
#include "cli/conversation.h"
#include "core/protocol.h"
#include "formats/registry.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

int adapter_command() {
  Conversation runner(kMaxLargeRequestSize);
  while (const std::optional<Bytes> line = runner.get_line()) {
    if (trim(*line).empty()) continue;
    answer_line(all_operations(), *line, runner.outgoing());
    runner.outgoing() += '\n';
  }
  return 0;
}

}  // namespace

void add_adapter(CLI::App& root, Invocation& call) {
  root.add_subcommand("adapter", "Answer protocol requests with the reference codec")
      ->footer("Example:\n  echo '0 hello 1' | wirecheck adapter")
      ->callback([&] { call.status = adapter_command(); });
}

}  // namespace wirecheck
