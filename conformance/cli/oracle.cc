#include "guided/oracle.h"

#include "cli/arguments.h"
#include "cli/conversation.h"
#include "guided/constants.h"
#include "support/files.h"
#include "support/hex.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

constexpr std::size_t kLargestSource = 64 << 20;
constexpr std::chrono::microseconds kUsualReplyTime{100};

struct OracleArguments {
  Policy policy;
  std::vector<std::filesystem::path> sources;

  Values constants() const {
    std::string text;
    for (const auto& path : sources) text += read_file(path, kLargestSource) + "\n";
    return guided::constants_in(text);
  }
};

// A report goes back on the pipe, because `go test -fuzz` discards its workers' standard error.
int oracle_command(const OracleArguments& arguments) {
  Conversation target(Offer{}.max_reply_size(), kUsualReplyTime);
  std::string report;
  bool target_is_gone = false;
  const auto call = [&](const std::string& request) {
    target.outgoing().append(request) += '\n';
    const std::optional<Bytes> reply = target.get_line();
    target_is_gone = !reply;
    return reply;
  };
  const auto warn = [&](const std::string& text) { report += text; };

  std::optional<guided::Oracle> oracle;
  while (const std::optional<Bytes> line = target.get_line()) {
    try {
      const std::optional<std::string> input = from_hex(trim(*line));
      if (!input) throw UserError("an input must be in hex, not " + quote(*line));
      if (!oracle) oracle.emplace(call, warn, arguments.policy, arguments.constants());
      const std::optional<Request> request = oracle->read(*input);
      report = (request ? oracle->check(*request) : std::nullopt).value_or("pass");
    } catch (const UserError& error) {
      report += fmt::format("wirecheck: {}\n", error.what());
    }
    if (target_is_gone) {
      system::print_error(report);
      return 1;
    }
    std::ranges::replace(report, '\n', '\t');
    target.outgoing().append(std::exchange(report, {})) += '\n';
  }
  return 0;
}

}  // namespace

void add_oracle(CLI::App& root, Invocation& call) {
  const auto arguments = std::make_shared<OracleArguments>();
  CLI::App& app = *root.add_subcommand(
      "oracle", "Make requests and judge replies for a coverage-guided fuzzer");
  add_policy_options(app, arguments->policy);
  add_list(app, "--constants", arguments->sources, "FILE",
           "Try the literals of this source file, which a fuzzer may not see compared");
  app.footer(R"(A fuzz target starts this once, and `wirecheck init LANGUAGE --fuzz` writes one.
It sends each input as a line of hex, and answers each line that starts with
a digit as an adapter would. Any other line ends the input: `pass`, or else a
report, with tabs for line breaks.)");
  app.callback([arguments, &call] { call.status = oracle_command(*arguments); });
}

}  // namespace wirecheck
