#include "runner/check.h"

#include <algorithm>
#include <exception>
#include <map>

#include "diagnosis/diagnosis.h"
#include "runner/interop/trip.h"
#include "runner/pipeline.h"
#include "support/escape.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

constexpr std::size_t kGeneratedMessages = 10'000;
// What a writer has written goes to the readers once it comes to this much.
constexpr std::size_t kBatchSize = 4 << 20;
// The replies in flight come on top of that, and each can be megabytes long.
constexpr std::size_t kWritersWindow = 32;

struct Implementation {
  std::string name;
  // As it was given; empty for the reference.
  std::string argument;
  std::unique_ptr<Adapter> adapter;

  bool offers(const Operation* operation) const {
    return std::ranges::contains(adapter->operations(), operation);
  }
};

Plan plan_of(const CheckOptions& options) {
  Offer writers;
  for (const Operation& operation : all_operations()) {
    if (!operation.reader.empty()) writers.operations.push_back(&operation);
  }
  Selection selection = options.selection;
  selection.generated = kGeneratedMessages;
  return {selection, golden_vectors(), writers};
}

class Interop {
 public:
  explicit Interop(const CheckOptions& options) : options_(options), plan_(plan_of(options)) {
    parties_.push_back(
        {"reference", "", std::make_unique<Adapter>(reference_command(), Seconds(10))});
    for (const std::string& argument : options.adapter_command) add_party(argument);
    messages_ = plan_.get_cases({0, plan_.size()});
    for (const Implementation& party : parties_) {
      if (std::ranges::none_of(messages_, [&](const Case& message) {
            return party.offers(message.request.operation) ||
                   party.offers(reader_of(message.request));
          })) {
        throw UserError(printable(party.name) + " can neither write nor read any of the messages");
      }
      results_.implementations.push_back(party.name);
      for (const Implementation& reader : parties_)
        results_.grid.push_back({party.name, reader.name});
    }
  }

  Results run() {
    try {
      for (std::size_t writer = 0; writer < parties_.size() && !results_.interrupted; ++writer)
        run_row(writer);
    } catch (const Interrupted&) {
      results_.interrupted = true;
    } catch (const UserError& error) {
      results_.findings.push_back(failed_restart(error));
      results_.interrupted = true;
    }
    return std::move(results_);
  }

 private:
  // One reader of the current writer.
  struct Pair {
    Implementation& reader;
    InteropCell& cell;
    Patience patience;
    Record losses;
  };

  struct Written {
    const Case* message;
    std::optional<Reply> reply;
  };

  void add_party(const std::string& argument) {
    const std::string name = argument.substr(0, argument.find('='));
    if (name.empty() || name.size() + 1 >= argument.size() || name.contains(' ')) {
      throw UserError(quote(argument) + " is not NAME=COMMAND; quote a command of several words");
    }
    if (std::ranges::contains(parties_, name, &Implementation::name)) {
      throw UserError("the name " + quote(name) + " is taken");
    }
    try {
      const std::vector<std::string> command = {"sh", "-c", argument.substr(name.size() + 1)};
      parties_.push_back({name, argument, std::make_unique<Adapter>(command, options_.timeout)});
    } catch (const UserError& error) {
      throw UserError(printable(name) + ": " + error.what());
    }
  }

  void run_row(std::size_t row) {
    Implementation& writer = parties_[row];
    std::vector<Pair> pairs;
    pairs.reserve(parties_.size());
    for (std::size_t column = 0; column < parties_.size(); ++column) {
      pairs.push_back({parties_[column], results_.grid[(row * parties_.size()) + column],
                       Patience(options_.timeout)});
    }
    // The losses stand, even if finding them is cut short.
    std::exception_ptr stop;
    try {
      exchange(writer, pairs);
    } catch (...) {
      stop = std::current_exception();
    }
    for (Pair& pair : pairs) add_findings(writer, pair, stop ? Seconds(0) : options_.shrink_time);
    if (stop) std::rethrow_exception(stop);
  }

  void exchange(Implementation& writer, std::vector<Pair>& pairs) {
    std::vector<const Case*> messages;
    std::vector<Request> requests;
    for (const Case& message : messages_) {
      if (!writer.offers(message.request.operation)) continue;
      messages.push_back(&message);
      requests.push_back(message.request);
    }
    std::vector<Written> batch;
    std::size_t batch_size = 0;
    const auto keep = [&](const Outcome& outcome) {
      batch.push_back({messages[outcome.tried.position], outcome.reply});
      if (!outcome.reply) return;
      for (const std::string& field : outcome.reply->fields) batch_size += field.size();
    };
    Patience patience(options_.timeout);
    const Plan plan(std::move(requests));
    for (Pipeline pipeline({writer.adapter.get()}, plan,
                           {kWritersWindow, options_.timeout, options_.timeout / 4}, patience,
                           keep);
         !pipeline.is_done(); batch_size = 0) {
      pipeline.run([&] { return batch_size > kBatchSize; });
      for (Pair& pair : pairs) read_batch(batch, pair);
      batch.clear();
    }
  }

  void read_batch(const std::vector<Written>& batch, Pair& pair) {
    progress_.update([&] { return printable(pair.cell.writer + " -> " + pair.cell.reader); });
    std::vector<const Written*> readable;
    std::vector<Request> readings;
    for (const Written& written : batch) {
      const Request& message = written.message->request;
      if (!pair.reader.offers(reader_of(message))) continue;
      if (std::optional<Request> reading =
              written.reply ? reading_of(message, *written.reply) : std::nullopt) {
        readable.push_back(&written);
        readings.push_back(std::move(*reading));
      } else {
        count_trip(*written.message,
                   written.reply ? Answer(observe_trip(message, *written.reply, {})) : std::nullopt,
                   pair);
      }
    }
    const Plan plan(std::move(readings));
    Pipeline({pair.reader.adapter.get()}, plan,
             {kDefaultWindow, options_.timeout, options_.timeout / 4}, pair.patience,
             [&](const Outcome& read) {
               const Written& written = *readable[read.tried.position];
               count_trip(*written.message,
                          read.reply ? Answer(observe_trip(written.message->request, *written.reply,
                                                           read.reply))
                                     : std::nullopt,
                          pair);
             })
        .run();
  }

  // Nothing is seen of a message that was given up on.
  void count_trip(const Case& message, const Answer& seen, Pair& pair) {
    const bool lost = !seen || seen->verdict.failed();
    ++pair.cell.messages;
    ++(lost ? results_.tally.failed : results_.tally.right);
    pair.losses.cases = std::max(pair.losses.cases, message.position + 1);
    if (!lost) return;
    ++pair.cell.lost;
    pair.losses.add_failure({message, {}, {0, message.position + 1}}, seen, Standing::unlisted);
  }

  void add_findings(const Implementation& writer, Pair& pair, Seconds time) {
    Brief brief{results_.interrupted ? Seconds(0) : time};
    brief.rerun = [&](const Case& lost, History /*history*/, bool alone) {
      std::vector<std::string> words = {options_.program, "interop"};
      for (const std::string& glob : alone ? std::vector{lost.id()} : options_.selection.only)
        words.insert(words.end(), {"--only", glob});
      for (const Implementation& party : parties_) {
        const bool involved = !alone || &party == &writer || &party == &pair.reader;
        if (involved && !party.argument.empty()) words.push_back(party.argument);
      }
      return words;
    };
    std::ranges::sort(pair.losses.failures, {}, &Record::Failure::position);
    TripSubject subject(*writer.adapter, *pair.reader.adapter);
    Diagnosis diagnosis = diagnose(plan_, pair.losses, subject, brief);
    results_.interrupted |= diagnosis.interrupted;
    for (Finding& finding : diagnosis.findings) add_finding(std::move(finding), pair.cell);
  }

  // Pairs that lose the same message in the same way share a finding.
  void add_finding(Finding&& found, InteropCell& cell) {
    const Example& example = *found.example;
    const std::string& culprit = example.writers_fault ? cell.writer : cell.reader;
    const auto [known, is_new] = findings_.try_emplace(
        {culprit, example.writers_fault, request_line(example.request), example.actual.fields},
        results_.findings.size());
    if (is_new) {
      found.description =
          culprit + " is at fault as the " + (example.writers_fault ? "writer" : "reader");
      results_.findings.push_back(std::move(found));
    } else {
      for (const auto& [rule, count] : found.cases_by_rule)
        results_.findings[known->second].cases_by_rule[rule] += count;
    }
    if (std::ranges::contains(cell.findings, known->second)) return;
    results_.findings[known->second].description +=
        (is_new ? ", in " : ", ") + cell.writer + " -> " + cell.reader;
    cell.findings.push_back(known->second);
  }

  const CheckOptions& options_;
  const Plan plan_;
  std::vector<Implementation> parties_;
  std::vector<Case> messages_;
  Results results_{.command = Command::interop,
                   .seed = kSeedOfRun,
                   .partial = options_.selection.is_partial(),
                   .skipped = options_.selection.skip};
  // By the side at fault, the message and what became of it.
  std::map<std::tuple<std::string, bool, std::string, Values>, std::size_t> findings_;
  Progress progress_;
};

}  // namespace

Results interop(const CheckOptions& options) {
  const Clock::time_point began = Clock::now();
  Results results = Interop(options).run();
  results.seconds = Seconds(Clock::now() - began).count();
  return results;
}

}  // namespace wirecheck
