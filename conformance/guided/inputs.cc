#include "guided/inputs.h"

#include <algorithm>

#include "cases/fields.h"
#include "core/content.h"
#include "generator/choices.h"
#include "support/split.h"

namespace wirecheck::guided {
namespace {

// The first byte's lowest value for each form.
constexpr std::size_t kSpelledOut = 0, kEdited = 32, kSteered = 128, kSeeded = 192;

// Reaches past the largest limit of a message, and is quick.
constexpr std::size_t kUsualMaxSize = 5000;
constexpr std::size_t kMostGrowth = 64;

// Engines keep large cases, since those run loops more often. Drawn by lot, they stay too rare to
// set the pace.
std::size_t any_budget(Choices& dice) {
  if (dice.one_in(256)) return kDefaultMaxSize;
  return dice.one_in(8) ? kUsualMaxSize : 300;
}

// 0 past the end.
std::size_t get_byte(Bytes& input) {
  if (input.empty()) return 0;
  const auto byte = static_cast<std::uint8_t>(input.front());
  input.remove_prefix(1);
  return byte;
}

// By `manner`: mostly in the value's place, or else before or behind it.
void insert(Bytes bytes, std::size_t manner, const Field& field, std::string& value) {
  if (field.is_token() || manner % 8 < 6) {
    value = value_from(field, bytes);
  } else {
    value.insert(manner % 8 == 6 ? 0 : value.size(), bytes);
  }
}

// Each edit is a byte for the place, one for the manner, and the new bytes.
Request edited_specimen(const Operation& operation, Bytes input, const Values& constants) {
  const std::vector<Request> specimens = specimens_of(operation);
  const Content content(specimens[get_byte(input) % specimens.size()]);
  Values values = content.values;
  for (Fields edits(input); !edits.empty();) {
    Bytes bytes = edits.get_bytes();
    if (bytes.empty()) continue;
    const std::uint64_t lot = digest(bytes);
    const std::size_t place = get_byte(bytes) % values.size();
    const std::size_t manner = get_byte(bytes);
    if (manner >= 128 && !constants.empty()) bytes = constants[lot % constants.size()];
    insert(bytes, manner, content.field_at(place), values[place]);
  }
  return content.assemble(values);
}

// An engine that is blind to comparisons has no reason to favour the edits that try constants. So a
// share of all inputs each try one, evenly over the operations and their fields.
Request specimen_with_constant(Choices& dice, Offered offered, const Values& constants) {
  const std::vector<Request> specimens = specimens_of(*dice.pick(offered));
  const Content content(dice.pick(specimens));
  Values values = content.values;
  const std::size_t place = dice.below(values.size());
  const std::size_t manner = dice.below(8);
  insert(dice.pick(constants), manner, content.field_at(place), values[place]);
  return content.assemble(values);
}

std::optional<Request> if_allowed(Request request) {
  return find_flaw(request) ? std::nullopt : std::optional(std::move(request));
}

std::string random_script(Choices& dice, const Operation& operation) {
  std::string input(dice.between(16, 512), '\0');
  for (char& byte : input) byte = static_cast<char>(dice.below(256));
  input[0] = static_cast<char>(dice.between(kSteered, 255));
  return input.insert(1, std::string(operation.name) + " ");
}

void mutate_value(const Field& field, std::string& value, Choices& dice, MutateBytes mutate) {
  Pieces pieces = field.encoding != nullptr ? field.encoding->take_apart(value) : Pieces{};
  const bool inside = !pieces.values.empty() && !dice.one_in(4);
  std::string& bytes = inside ? pieces.values[dice.below(pieces.values.size())] : value;
  bytes = mutate(bytes, bytes.size() + kMostGrowth);
  if (inside) value = pieces.join(pieces.values);
}

}  // namespace

std::optional<Request> read_input(Bytes input, Offered offered, const Values& constants) {
  // What is left to chance goes by the whole input, so that each mutation draws anew.
  Choices dice(digest(input), 0);
  if (!constants.empty() && dice.one_in(3))
    return if_allowed(specimen_with_constant(dice, offered, constants));

  const std::size_t form = get_byte(input);
  // An engine that has no seeds and ignores our mutator would never come upon a name.
  const Operation* const named = get_operation(input);
  const Operation& operation =
      named != nullptr ? *named : *offered[get_byte(input) % offered.size()];
  if (!std::ranges::contains(offered, &operation)) return std::nullopt;
  if (form >= kSteered) {
    const std::size_t budget = any_budget(dice);
    Choices choices = form >= kSeeded ? Choices(dice.bits(), budget) : Choices(input, budget);
    return Request{&operation, operation.generate(choices)};
  }
  input = input.substr(0, kDefaultMaxSize);
  return if_allowed(form >= kEdited ? edited_specimen(operation, input, constants)
                                    : request_from(operation, input));
}

std::optional<std::string> mutate_input(Bytes input, Offered offered, std::uint64_t seed,
                                        MutateBytes mutate) {
  Choices dice(seed, 0);
  if (dice.one_in(8)) return random_script(dice, *dice.pick(offered));
  std::optional<Request> request = dice.one_in(3) ? std::nullopt : read_input(input, offered);
  if (!request || request->arguments.empty() || request->size() > kUsualMaxSize)
    return std::nullopt;

  const std::size_t index = dice.below(request->arguments.size());
  const Field& field = request->operation->arguments.field_at(index);
  // Numbers and words change once the request is spelled out, with the bytes of the whole.
  if (!field.is_token()) mutate_value(field, request->arguments[index], dice, mutate);
  const std::optional<std::string> arguments = input_for(*request);
  if (!arguments) return std::nullopt;
  return static_cast<char>(kSpelledOut) + std::string(request->operation->name) + " " + *arguments;
}

}  // namespace wirecheck::guided
