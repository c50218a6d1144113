// `run` and `fuzz`.
#include "runner/check.h"

#include <random>

#include "cli/arguments.h"
#include "support/interrupt.h"

namespace wirecheck {
namespace {

void read_shard(const std::string& text, Shard& shard) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto index = parse_number<std::uint32_t>(Bytes(text).substr(0, slash));
  const auto count =
      parse_number<std::uint32_t>(Bytes(text).substr(std::min(slash + 1, text.size())));
  if (!index || !count || *index < 1 || *index > *count) {
    throw UserError("--shard takes I/N, with I from 1 to N, not " + quote(text));
  }
  shard = {*index - 1, *count};
}

void add_check_options(CLI::App& app, CheckOptions& options) {
  add_policy_options(app, options.policy);
  add_list(app, "--only", options.selection.only, "GLOB",
           "Only the cases with this ID or operation, and the vectors of this rule");
  add_list(app, "--skip", options.selection.skip, "GLOB", "All but those cases");
  app.add_option_function<std::string>(
         "--shard", [&](const std::string& text) { read_shard(text, options.selection.shard); },
         "Only the Ith of N equal shares of the cases")
      ->type_name("I/N");
  add_list(app, "--vectors", options.vector_paths, "PATH",
           "More vectors: a file, or a folder of them");
  add_list(app, "--operations", options.expected_operations, "OPERATION,...",
           "Fail unless the adapter offers these")
      ->delimiter(',')
      ->check(one_of(all_operations(), &Operation::name));
  CLI::Option* const list =
      add_path(app, "--known-failures", options.known_failures, "Excuse the failures listed here");
  app.add_flag("--update-known-failures", options.update_known_failures,
               "Rewrite that list from this run")
      ->needs(list);
  add_text(app, "--baseline", options.baseline_command, "COMMAND",
           "Fail only on cases that are worse than with this other adapter")
      ->each([](const std::string& command) {
        if (split(command).empty()) throw UserError("--baseline needs the command of an adapter");
      })
      ->excludes(list);
  add_timeout(app, options.timeout);
  add_count(app, "--window", 1, 1'000'000, options.window,
            fmt::format("The most requests in flight; 1 is lockstep [{}]", kDefaultWindow));
  add_count(app, "--jobs", 1, 256, options.jobs,
            "Start this many adapters, to share the cases [1]");
  add_seconds(app, "--shrink-time", 0, options.shrink_time,
              "The most time to spend on shrinking and explaining [30]");
}

struct CheckArguments {
  CheckOptions options;
  Outputs outputs;

  void run(Invocation& call) {
    options.update_command = {call.program, call.words[0], "--update-known-failures"};
    options.update_command.insert(options.update_command.end(), call.words.begin() + 1,
                                  call.words.end());
    std::vector<std::filesystem::path> inputs = options.vector_paths;
    if (!options.known_failures.empty()) inputs.push_back(options.known_failures);
    check_outputs(outputs, inputs, options.adapter_command);
    catch_interrupts();
    if (options.fuzzing) {
      // At once, so that even a run that is killed can be repeated.
      fmt::print("seed {}\n", options.selection.seed);
      std::fflush(stdout);
    }
    call.status = publish(check(options), outputs, call.make_masker());
  }
};

}  // namespace

void add_run(CLI::App& root, Invocation& call) {
  const auto arguments = std::make_shared<CheckArguments>(CheckOptions{call.program});
  CLI::App& app =
      *root.add_subcommand("run", "Check an adapter: golden vectors and fixed generated cases");
  add_check_options(app, arguments->options);
  add_report_options(app, arguments->outputs);
  add_adapter_command(app, call, arguments->options.adapter_command);
  app.footer(R"(Examples:
  wirecheck run -- python3 adapter.py
  wirecheck run --strict --skip '*/generated-*' --html report.html -- ./adapter
  wirecheck run --baseline 'node base/adapter.mjs' -- node adapter.mjs
  wirecheck run --known-failures known.txt --update-known-failures -- node adapter.mjs)");
  app.callback([arguments, &call] { arguments->run(call); });
}

void add_fuzz(CLI::App& root, Invocation& call) {
  const auto arguments =
      std::make_shared<CheckArguments>(CheckOptions{call.program, /*fuzzing=*/true});
  CheckOptions& options = arguments->options;
  Selection& selection = options.selection;
  CLI::App& app =
      *root.add_subcommand("fuzz", "Search for faults with fresh generated cases, and shrink them");
  CLI::Option* const seed =
      add_count(app, "--seed", 0, UINT64_MAX, selection.seed, "Repeat a search [random]");
  add_count(app, "--cases", 1, INT64_MAX, selection.generated, "Stop after this many cases");
  add_seconds(app, "--time", 0.001, options.search_time,
              "Stop searching after this long [10, without --cases]");
  add_count(app, "--max-size", 0, kLargestMaxSize, selection.max_size,
            fmt::format("The most content in a case, before encoding [{}]", kDefaultMaxSize))
      ->type_name("BYTES");
  add_check_options(app, options);
  add_report_options(app, arguments->outputs);
  add_adapter_command(app, call, options.adapter_command);
  app.footer(R"(Examples:
  wirecheck fuzz --time 60 --save found.json -- ./adapter
  wirecheck fuzz --seed 7 --cases 1000000 --shard 2/4 -- ./adapter)");
  app.callback([arguments, seed, &options, &selection, &call] {
    if (selection.shard.count > 1 && (seed->empty() || !selection.generated)) {
      throw UserError("fuzz --shard needs --seed and --cases, so that all shards split one set");
    }
    if (seed->empty()) selection.seed = std::random_device()();
    if (!selection.generated && !options.search_time) options.search_time = Seconds(10);
    if (!selection.generated) selection.generated = INT64_MAX;
    arguments->run(call);
  });
}

}  // namespace wirecheck
