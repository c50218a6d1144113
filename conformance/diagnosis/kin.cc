// One mistake can have several conditions. No experiment shows that two share a line of code, so
// this goes by what was measured: the same trigger, or the same place with the same effect.
#include <algorithm>
#include <cmath>

#include "diagnosis/lead.h"
#include "support/split.h"

namespace wirecheck {
namespace {

using Kind = Trait::Kind;

const Trait& main_trait(const Lead& lead) {
  static const Trait none{Kind::context};
  return lead.clauses.empty() || lead.clauses[0].traits.empty() ? none : lead.clauses[0].traits[0];
}

bool share(const Lead& one, const Lead& other, const auto& same) {
  return std::ranges::any_of(one.clauses, [&](const Clause& a) {
    return std::ranges::any_of(other.clauses, [&](const Clause& b) { return same(a, b); });
  });
}

bool share_an_operation(const Lead& one, const Lead& other) {
  return one.example.operation == other.example.operation ||
         share(one, other,
               [](const Clause& a, const Clause& b) { return a.operation == b.operation; });
}

bool share_a_field(const Lead& one, const Lead& other) {
  return share(one, other, [](const Clause& a, const Clause& b) {
    return a.operation == b.operation && !a.traits.empty() && !b.traits.empty() &&
           a.traits[0].label == b.traits[0].label;
  });
}

bool share_an_effect(const Lead& one, const Lead& other) {
  return std::ranges::any_of(one.kinds,
                             [&](std::string_view kind) { return other.kinds.contains(kind); });
}

// A limit on a field's encoding shows as a lower one on the field.
bool is_encoded_at(const Lead& lead, double size) {
  return std::ranges::any_of(View(lead.example).items, [&](const View::Item& item) {
    return item.derived && std::abs(static_cast<double>(item.size) - size) < 96;
  });
}

// Whether what sets one off has the other's trait too.
bool sets_off(const Lead& lead, const Trait& trait) {
  // What nearly any character has tells nothing.
  if (trait.of_item({"", "!", 1}) && trait.of_item({"", "~", 1})) return false;
  const std::size_t count = std::ranges::count_if(lead.triggers, [&](const std::string& value) {
    return trait.of_item({"", value, value.size()});
  });
  return count * 2 > lead.triggers.size();
}

// What fails on plain input fails whatever else a case holds.
bool is_broad(const Lead& lead) {
  return main_trait(lead).kind == Kind::context ||
         (main_trait(lead).kind == Kind::rows && main_trait(lead).bound < 2);
}

// A port that has the layout wrong has it wrong both ways.
bool mirrors(const Lead& writing, const Lead& reading) {
  return is_broad(writing) && is_broad(reading) &&
         writing.example.operation->reader == reading.example.operation->name;
}

}  // namespace

bool have_one_trigger(const Lead& one, const Lead& other) {
  const Trait &a = main_trait(one), &b = main_trait(other);
  const bool same_format = one.example.operation->format == other.example.operation->format;
  // Damage to a frame's bytes can look like anything.
  const bool look_alike = share_an_effect(one, other) || one.kinds.contains("misspelt") ||
                          other.kinds.contains("misspelt");
  if (a.kind != b.kind || (!same_format && (a.kind != Kind::text || !look_alike))) return false;
  const auto [low, high] = std::minmax(a.bound, b.bound);
  switch (a.kind) {
    case Kind::text:
      return sets_off(one, b) || sets_off(other, a);
    case Kind::size:
      // A limit shows at slightly different sizes, depending on what else counts towards it.
      return high - low <= std::min(low / 4, 64.0) ||
             (low > 500 && is_encoded_at(a.bound < b.bound ? one : other, high));
    case Kind::number:
    case Kind::rows:
      return high - low <= (low > 4 ? 2 : 0);
    default:
      return a.phrase == b.phrase;
  }
}

bool explains(const Lead& named, const Lead& other) {
  return named.caption != nullptr && named.caption->admits(other.facts);
}

bool are_akin(const Lead& one, const Lead& other) {
  const Observation &a = one.seen, &b = other.seen;
  if (a.writers_fault != b.writers_fault || a.verdict.tolerances != b.verdict.tolerances)
    return false;
  if (!a.verdict.tolerances.empty() || explains(one, other) || explains(other, one)) return true;
  const bool same_format = one.example.operation->format == other.example.operation->format;
  if (is_crash(a.actual.status) && a.actual.status == b.actual.status) {
    // A death without a word says nothing, except across formats, where it must be the adapter's.
    if (crash_signature(a.actual) == crash_signature(b.actual) &&
        (same_format || ends_process(a.actual.status)))
      return true;
  }
  if (one.clauses.empty() || other.clauses.empty()) return false;
  const bool same_rule = a.verdict.broken_rule == b.verdict.broken_rule;
  if (one.caption != nullptr && other.caption != nullptr) return false;
  if (have_one_trigger(one, other) || mirrors(one, other) || mirrors(other, one)) return true;

  const Trait &first = main_trait(one), &second = main_trait(other);
  const bool unnamed = one.caption == nullptr && other.caption == nullptr;
  if (unnamed && same_rule && first.kind == second.kind && share_a_field(one, other)) return true;
  if (!same_format || !share_an_effect(one, other)) return false;
  if (same_rule && (unnamed || one.kinds.contains("accepted"))) return true;
  return share_a_field(one, other) && first.kind == second.kind &&
         (first.place == "edge") == (second.place == "edge");
}

bool leans_on(const Lead& vague, const Lead& other) {
  if (vague.seen.writers_fault != other.seen.writers_fault ||
      vague.seen.verdict.tolerances != other.seen.verdict.tolerances)
    return false;
  if (vague.example.operation->format != other.example.operation->format) return false;
  if (vague.seen.verdict.broken_rule == other.seen.verdict.broken_rule) return true;
  // Each layer of what is written has its own rule, and its own code.
  if (vague.kinds == other.kinds && vague.kinds == std::set<std::string_view>{"misspelt"})
    return false;
  return share_an_operation(vague, other) || share_an_effect(vague, other);
}

}  // namespace wirecheck
