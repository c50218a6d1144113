// The table of operations, from which the protocol, the reference adapter, the vector files, the
// generator, the judge and the shrinker all work. Each format in formats/ supplies its rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/shape.h"
#include "spec_ids.h"

namespace wirecheck {

class Choices;

enum class Status : std::uint8_t {
  // What an adapter says.
  ok,
  reject,
  error,
  // What the runner sees instead of an answer.
  malformed,
  skipped,
  died,
  hung,
};

std::string_view name_of(Status status);

constexpr bool ends_process(Status status) {
  return status == Status::died || status == Status::hung;
}
constexpr bool is_crash(Status status) { return status == Status::error || ends_process(status); }

struct Reply {
  Status status = Status::ok;
  // For a malformed reply, its tokens.
  Values fields;
  // For people: why it was rejected, or what went wrong. Never part of a verdict.
  std::string text;
  // The tail of standard error, if the adapter died or hung.
  std::string log;
};

// From worst to least bad.
enum class Harm : std::uint8_t { crash, lost_data, deviation };

// Right if it names neither a rule nor a tolerance.
struct Verdict {
  RuleId broken_rule;
  Harm harm = Harm::lost_data;
  std::vector<ToleranceId> tolerances;

  bool failed() const { return !broken_rule.empty(); }
};

// Arguments that grow along one dimension, for timing.
struct Workload {
  // What the size counts, such as "bytes".
  std::string_view unit;
  std::size_t largest;
  std::function<Values(std::size_t size)> arguments;
};

// Arguments that are too large to build before they are needed.
using LazyArguments = std::vector<std::function<Values()>>;

struct Operation {
  std::string_view name;
  // Only the last can have an encoding.
  Shape arguments;
  Shape results;
  // The reference codec's answer.
  Reply (*answer)(const Values& arguments);
  // The rule that decides the answer, which takes the blame for a crash.
  RuleId (*subject)(const Values& arguments);
  // Judges an `ok` or a `reject` that is not literally the reference's.
  Verdict (*compare)(const Values& arguments, const Reply& expected, const Reply& actual);
  Values (*generate)(Choices& choices);
  // How many cases it gets in each round of generation.
  std::size_t share;
  std::vector<Workload> workloads;
  // For an operation that writes: the one that reads its result back.
  std::string_view reader;
  // What reaches that reader, if the way there can do damage.
  std::optional<std::string> (*carry)(const Values& arguments, Bytes written) = nullptr;
  // What is left of results, right or wrong, once the freedom that their encoding gives is removed.
  Values (*meaning)(const Values& arguments, const Values& results) = nullptr;
  // Where an implementation chooses some results itself, such as a time: the right ones, with the
  // choices that `actual` shows.
  Values (*nearest)(const Values& arguments, const Values& actual) = nullptr;
  // Plain arguments for each way that the operation has of working, if it has several or takes
  // encoded bytes. The fixed cases vary each field of each, and of any rows the last.
  std::vector<Values> forms;
  // Fixed cases that reach the default of a size parameter, where `forms` use a smaller value.
  LazyArguments large_cases;
  // Text that means something in the format.
  std::span<const std::string_view> vocabulary;
  // Whether no field's content bears on what becomes of another, so that one case can try several.
  bool carries_fields_alike = false;
  // The format whose records it carries, if it is a carrier's.
  std::string_view cargo;
  // The registry sets it.
  std::string_view format;

  const Encoding* encoding() const {
    return arguments.fields.empty() ? nullptr : arguments.fields.back().encoding;
  }
};

using Table = std::span<const Operation>;
// Null if there is none.
const Operation* find_in(Table table, std::string_view name);

struct Request {
  const Operation* operation = nullptr;
  Values arguments;

  Reply reference_answer() const { return operation->answer(arguments); }
  // The right answer to hold against `actual`.
  Reply answer_nearest(const Reply& actual) const;
  RuleId subject() const { return operation->subject(arguments); }
  // The measure by which one example is smaller than another.
  std::size_t size() const;

  bool operator==(const Request&) const = default;
};

// The same for two replies that differ only as one implementation may from run to run.
Values meaning_of(const Request& request, const Reply& reply);

// Why the protocol does not allow this request, if it does not.
inline std::optional<std::string> find_flaw(const Request& request) {
  return request.operation->arguments.find_flaw(request.arguments);
}

}  // namespace wirecheck
