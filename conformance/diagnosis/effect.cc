#include "diagnosis/effect.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/encoding.h"
#include "support/characters.h"
#include "support/escape.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

constexpr std::size_t kMostQuoted = 24;

void set(Effect& effect, std::string_view kind, std::vector<std::string> phrases) {
  effect.kind = kind;
  effect.phrases = std::move(phrases);
}

void compare_bytes(Effect& effect, const Field& field, Bytes right, Bytes wrong) {
  effect.label = field.name;
  const auto [before, lost, after, gained] = contrast(right, wrong);
  const std::string_view where = after.empty() ? "its end" : before.empty() ? "its start" : "it";
  const std::string unit = field.is_token() ? "character" : "byte";
  if (field.type == Type::word) {
    return set(effect, "form",
               {fmt::format("it is {} instead of {}", printable(wrong), right),
                fmt::format("it is {}", printable(wrong)), "it is wrong"});
  }
  if (gained.empty() && after.empty() && before.size() >= 8) {
    return set(effect, "dropped",
               {"it is cut to " + counted(before.size(), unit),
                fmt::format("{} is dropped from its end", quote(lost, kMostQuoted)),
                "it loses its last " + counted(lost.size(), unit), "bytes are dropped from its end",
                "bytes are dropped from it"});
  }
  if (field.is_token()) {
    return set(effect, "replaced",
               {fmt::format("it comes out as {}", printable(wrong.substr(0, 40))),
                "it comes out as another number"});
  }
  if (gained.empty()) {
    set(effect, "dropped",
        {fmt::format("{} is dropped from {}", quote(lost, kMostQuoted), where),
         fmt::format("{} is dropped from it", quote(lost, kMostQuoted)),
         fmt::format("bytes are dropped from {}", where), "bytes are dropped from it"});
    if (wrong.empty()) effect.phrases.insert(effect.phrases.end() - 2, "it comes out empty");
  } else if (lost.empty()) {
    set(effect, "added",
        {fmt::format("{} is added to {}", quote(gained, kMostQuoted), where),
         fmt::format("{} is added to it", quote(gained, kMostQuoted)), "bytes are added to it"});
  } else if (lost.size() < 1000 && std::ranges::is_permutation(lost, gained)) {
    set(effect, "reordered", {"its bytes change places"});
  } else {
    set(effect, "replaced",
        {fmt::format("{} becomes {}", quote(lost, kMostQuoted), quote(gained, kMostQuoted)),
         fmt::format("bytes in it become {}", quote(gained, kMostQuoted)),
         "bytes in it are replaced"});
  }
}

void compare_row(Effect& effect, const Group& group, const Values& right, const Values& wrong) {
  const std::size_t column = std::ranges::mismatch(right, wrong).in1 - right.begin();
  compare_bytes(effect, group.fields[column], right[column], wrong[column]);
}

void compare_rows(Effect& effect, const Group& group, std::vector<Values> right,
                  std::vector<Values> wrong) {
  const std::size_t kept = wrong.size();
  if (!group.unordered && kept == right.size() && kept < 1000 &&
      !std::ranges::is_permutation(right, wrong)) {
    const auto [one, other] = std::ranges::mismatch(right, wrong);
    return compare_row(effect, group, *one, *other);
  }
  std::ranges::sort(right);
  std::ranges::sort(wrong);
  std::vector<Values> missing, extra;
  std::ranges::set_difference(right, wrong, std::back_inserter(missing));
  std::ranges::set_difference(wrong, right, std::back_inserter(extra));
  const std::string_view rows = group.name;
  if (missing.size() > extra.size()) {
    set(effect, "rows dropped", {fmt::format("{} are dropped", rows)});
    if (!extra.empty())
      effect.phrases.insert(effect.phrases.begin(), fmt::format("{} are merged", rows));
    if (kept > 4)
      effect.phrases.insert(effect.phrases.begin(),
                            fmt::format("only {} {} are kept", with_commas(kept), rows));
  } else if (missing.size() < extra.size()) {
    set(effect, "rows added", {fmt::format("there are more {} than there should be", rows)});
  } else if (missing.empty()) {
    set(effect, "reordered", {fmt::format("the {} change places", rows)});
  } else {
    compare_row(effect, group, missing[0], extra[0]);
  }
}

// REQUIRES: the values differ.
void compare_values(Effect& effect, const Shape& shape, const Values& right, const Values& wrong) {
  const std::size_t fixed = shape.fields.size();
  const std::size_t at = std::ranges::mismatch(right, wrong).in1 - right.begin();
  if (at >= fixed) {
    const auto rows = [&](const Values& values) {
      return shape.group.rows(std::span(values).subspan(fixed), Group::Keys::as_they_are);
    };
    return compare_rows(effect, shape.group, rows(right), rows(wrong));
  }
  for (std::size_t other = at + 1; other < fixed; ++other) {
    if (right[at] != wrong[other] || right[other] != wrong[at]) continue;
    return set(
        effect, "reordered",
        {fmt::format("{} and {} change places", shape.fields[at].name, shape.fields[other].name),
         "fields change places"});
  }
  compare_bytes(effect, shape.fields[at], right[at], wrong[at]);
}

// A difference in encoded bytes says less than the one behind it.
void compare_encoded(Effect& effect, const Field& field, Bytes right_bytes, Bytes wrong_bytes) {
  const Pieces right = field.encoding->take_apart(right_bytes);
  const Pieces wrong = field.encoding->take_apart(wrong_bytes);
  const auto names = [](const Pieces& pieces) {
    std::vector<std::string_view> all;
    all.reserve(pieces.shape.fields.size());
    for (const Field& one : pieces.shape.fields) all.push_back(one.name);
    return all;
  };
  const bool alike = names(right) == names(wrong) && right.values != wrong.values;
  const bool other_form =
      alike && right.shape.field_at(0).type == Type::word && right.values[0] != wrong.values[0];
  const bool has_rest = alike && wrong.shape.row_size() == 0 && wrong.shape.fields.back().plain &&
                        !wrong.values.back().empty();
  if (other_form || (alike && !has_rest && wrong.flaw.empty() &&
                     right.shape.group.name == wrong.shape.group.name)) {
    return compare_values(effect, right.shape, right.values, wrong.values);
  }
  const auto [before, lost, after, gained] = contrast(right_bytes, wrong_bytes);
  const std::string spoilt = wrong.flaw.empty() ? "what is written differs"
                                                : fmt::format("in what is written, {}", wrong.flaw);
  set(effect, "misspelt", {spoilt, "what is written is malformed"});
  if (wrong.flaw.empty()) effect.phrases.pop_back();
  if (lost.size() <= kMostQuoted && gained.size() <= kMostQuoted) {
    effect.phrases.insert(effect.phrases.begin(),
                          fmt::format("{} ({} instead of {})", spoilt, quote(gained), quote(lost)));
  }
}

// Whether `wrong` is `right` but for a few bytes, and so no decoding of it.
bool is_touched_up(Bytes right, Bytes wrong) {
  const auto [before, lost, after, gained] = contrast(right, wrong);
  return lost.size() < 8 || before.size() + after.size() > lost.size();
}

}  // namespace

Effect::Effect(const Request& request, const Observation& seen) {
  const Reply& actual =
      seen.written && seen.written->status != Status::ok ? *seen.written : seen.actual;
  const Reply expected = seen.expected(request);
  const std::string said = printable(actual.text.substr(0, 100));
  const Shape& shape = seen.answered_by->results;
  const Field* const input = !seen.written && request.operation->encoding() != nullptr
                                 ? &request.operation->arguments.fields.back()
                                 : nullptr;
  const auto is_input = [&](const Reply& reply) {
    return input != nullptr && !reply.fields.empty() && reply.fields[0] == request.arguments.back();
  };
  if (actual.status == Status::error) {
    set(*this, "thrown", {"an exception is thrown"});
    if (!said.empty()) phrases.insert(phrases.begin(), "an exception is thrown: " + said);
  } else if (actual.status == Status::died) {
    set(*this, "died", {said, "the adapter dies"});
  } else if (actual.status == Status::hung || actual.status == Status::skipped) {
    set(*this, "hung", {"no reply comes"});
  } else if (actual.status == Status::malformed) {
    set(*this, "garbled", {"the reply is malformed"});
  } else if (actual.status == Status::reject) {
    set(*this, "rejected", {"the input is rejected"});
  } else if (expected.status == Status::reject) {
    set(*this, "accepted", {"the input is accepted"});
  } else if (is_input(actual) && !is_input(expected)) {
    set(*this, "rejected", {fmt::format("the {} comes back undecoded", input->name)});
  } else if (is_input(expected) && !actual.fields.empty() &&
             !is_touched_up(expected.fields[0], actual.fields[0]) &&
             !input->encoding->take_apart(request.arguments.back()).flaw.empty()) {
    set(*this, "accepted", {fmt::format("the {} is decoded all the same", input->name)});
  } else if (expected.fields == actual.fields) {
    set(*this, "differs", {"the answer differs"});
  } else if (shape.field_at(0).encoding == nullptr) {
    compare_values(*this, shape, expected.fields, actual.fields);
  } else if (const auto same = std::ranges::find(request.arguments, actual.fields[0]);
             same != request.arguments.end() && !same->empty()) {
    const Field& field = request.operation->arguments.field_at(same - request.arguments.begin());
    set(*this, "unencoded", {fmt::format("the {} is written as it is", field.name)});
  } else {
    compare_encoded(*this, shape.fields[0], expected.fields[0], actual.fields[0]);
  }
}

std::string common_phrase(const std::vector<Effect>& effects) {
  const std::vector<std::string>& phrases = effects[0].phrases;
  const auto common = std::ranges::find_if(phrases, [&](const std::string& phrase) {
    return std::ranges::all_of(
        effects, [&](const Effect& other) { return std::ranges::contains(other.phrases, phrase); });
  });
  if (common == phrases.begin()) return *common;
  std::string general = common == phrases.end() ? "the answer is wrong" : *common;
  if (general.starts_with('"')) return general;
  // What the two have in common is said once.
  Bytes particular = phrases[0];
  if (particular.starts_with(general + " (") || particular.starts_with(general + ": ")) {
    if (particular[general.size()] == ' ') particular.remove_suffix(1);
    particular.remove_prefix(general.size() + 2);
  }
  return fmt::format("{} (in one case, {})", general, particular);
}

std::string crash_signature(const Reply& reply) {
  std::string words;
  char open_quote = 0;
  const std::vector<Bytes> lines = split(reply.log, '\n');
  for (const char byte :
       reply.status == Status::error || lines.empty() ? Bytes(reply.text) : lines.back()) {
    if (byte == '\'' || byte == '"')
      open_quote = open_quote == byte ? '\0' : open_quote == 0 ? byte : open_quote;
    if (std::isalpha(byte & 0xFF) != 0 && (open_quote == 0 || words.size() < 40)) words += byte;
  }
  return words.substr(0, 40);
}

}  // namespace wirecheck
