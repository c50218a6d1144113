#include "diagnosis/condition.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <set>

#include "support/escape.h"
#include "support/split.h"

namespace wirecheck {
namespace {

std::string one_of_each(Bytes bytes) {
  bool seen[256] = {};
  for (const unsigned char byte : bytes) seen[byte] = true;
  std::string each;
  for (int byte = 0; byte < 256; ++byte) {
    if (seen[byte]) each += static_cast<char>(byte);
  }
  return each;
}

}  // namespace

View::View(const Request& request, std::size_t most) : operation(request.operation) {
  const auto add = [&](std::string_view label, std::string bytes, bool derived) {
    const std::size_t size = bytes.size();
    abridged |= size > most;
    items.push_back({label, size > most ? one_of_each(bytes) : std::move(bytes), size, derived});
  };
  Content content(request);
  rows = content.rows();
  items.reserve(content.values.size() + 2);
  for (std::size_t i = 0; i < content.values.size(); ++i)
    add(content.field_at(i).name, std::move(content.values[i]), false);

  const bool writes = !operation->reader.empty();
  Reply expected = writes || content.flaw.empty() ? request.reference_answer() : Reply();
  flaw = content.flaw.empty() ? expected.text : content.flaw;
  if (!writes && operation->encoding() == nullptr) return;
  const Field& field = writes ? operation->results.fields[0] : operation->arguments.fields.back();
  std::string encoded =
      writes ? std::move(expected.fields[0]) : std::string(request.arguments.back());
  Parts inside;
  field.encoding->lay_out(encoded, inside);
  if (field.encoding->features != nullptr) features = field.encoding->features(encoded);
  add(field.name, std::move(encoded), true);
  for (Part& part : inside) {
    if (part.role != Part::Role::decoded || std::ranges::contains(items, part.label, &Item::label))
      continue;
    add(part.label, std::move(part.bytes), true);
  }
}

bool Trait::holds(const View& view) const {
  if (of_view) return of_view(view);
  return std::ranges::any_of(
      view.items, [&](const View::Item& item) { return item.label == label && of_item(item); });
}

bool Clause::holds(const View& view) const {
  return view.operation == operation &&
         std::ranges::all_of(traits, [&](const Trait& trait) { return trait.holds(view); });
}

bool Clause::is_compound() const {
  return std::ranges::count_if(traits,
                               [](const Trait& one) { return one.kind < Trait::Kind::flaw; }) > 1;
}

bool Clause::take_out(Content& content) const {
  if (traits.empty() || traits[0].kind >= Trait::Kind::flaw) return false;
  const Trait& trait = traits[0];
  const Shape& shape = content.shape;
  Values& values = content.values;
  const Values before = values;
  bool is_field = false;
  for (std::size_t i = 0; i < values.size(); ++i) is_field |= shape.field_at(i).name == trait.label;
  const bool of_whole =
      trait.kind == Trait::Kind::size && !is_field && content.flaw.empty() && traits[0].bound > 64;
  if (trait.kind == Trait::Kind::rows || of_whole) {
    values.resize(
        std::min(values.size(), shape.fields.size() + (trait.bound > 1 ? shape.row_size() : 0)));
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Field& field = shape.field_at(i);
    const bool has_it = field.name == trait.label && trait.of_item &&
                        trait.of_item({field.name, values[i], values[i].size()});
    const bool numeric =
        parse_number<int>(shape.plain_at(i)).has_value() || field.type == Type::word;
    if (trait.scrub && !numeric && (has_it || !content.flaw.empty())) {
      trait.scrub(values[i]);
    } else if (has_it || (!field.is_token() && (trait.kind == Trait::Kind::relation ||
                                                (of_whole && values[i].size() > 16)))) {
      values[i] = shape.plain_at(i);
    }
  }
  return values != before;
}

bool any_holds(const Clauses& clauses, const View& view) {
  return std::ranges::any_of(clauses, [&](const Clause& clause) { return clause.holds(view); });
}

Trait size_trait(std::string_view label, std::size_t least, std::size_t most,
                 std::string_view unit) {
  const std::string phrase =
      most == 0          ? "is empty"
      : most == least    ? "has exactly " + counted(least, unit)
      : most != SIZE_MAX ? fmt::format("has {} to {}", with_commas(least), counted(most, unit))
      : least == 1       ? "is not empty"
                         : fmt::format("has {} or more", counted(least, unit));
  return {
      .kind = Trait::Kind::size,
      .phrase = phrase,
      .label = label,
      .of_item = [=](const View::Item& item) { return item.size >= least && item.size <= most; },
      .bound = static_cast<double>(least)};
}

Trait flaw_trait(const std::string& flaw) {
  return {.kind = flaw.empty() ? Trait::Kind::context : Trait::Kind::flaw,
          .phrase = flaw.empty() ? std::string(kWellFormed) : flaw,
          .of_view = [flaw](const View& view) { return view.flaw == flaw; }};
}

std::string listed(const std::vector<std::string>& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += (i == 0                 ? ""
             : i + 1 < words.size() ? ", "
                                    : fmt::format(" {} ", conjunction)) +
            words[i];
  }
  return text;
}

}  // namespace wirecheck
