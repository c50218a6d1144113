#include "diagnosis/mistakes.h"

#include <algorithm>
#include <tuple>

namespace wirecheck {
namespace {

// How hard one trail pulls at another. A mere affinity is less than either.
constexpr int kExplained = 16, kAkin = 8;

bool is_vague(const Trail& trail) {
  const Lead& lead = trail.lead;
  if (lead.clauses.empty()) return true;
  return lead.caption == nullptr && (lead.share < 0.6 || lead.clauses[0].is_compound());
}

bool belong_together(const Trail& one, const Trail& other) {
  if (one.listed != other.listed) return false;
  if (one.stateful || other.stateful) return one.stateful == other.stateful;
  if (!one.bucket->key.answered || !other.bucket->key.answered) return false;
  const bool unmeasured = one.lead.clauses.empty() && other.lead.clauses.empty();
  if (unmeasured && one.bucket->key.standing == Standing::changed &&
      other.bucket->key.standing == Standing::changed)
    return true;
  if (unmeasured && !is_crash(one.lead.seen.actual.status) &&
      one.lead.seen.writers_fault == other.lead.seen.writers_fault &&
      one.lead.seen.verdict.broken_rule == other.lead.seen.verdict.broken_rule) {
    return true;
  }
  return are_akin(one.lead, other.lead);
}

// How well another trail would take in one that cannot stand alone: 0 for not at all.
int affinity(const Trail& weak, const Trail& other) {
  if (!weak.bucket->key.answered) {
    // A case that was given up on goes with the fault that led to that.
    if (!other.bucket->key.answered || !ends_process(other.bucket->key.fault.status) ||
        weak.listed != other.listed)
      return 0;
    return weak.lead.example.operation == other.lead.example.operation ? 2 : 1;
  }
  const bool same_rule = weak.lead.seen.verdict.broken_rule == other.lead.seen.verdict.broken_rule;
  if (weak.listed != other.listed || weak.stateful || !other.bucket->key.answered ||
      !leans_on(weak.lead, other.lead))
    return 0;
  if (other.lead.clauses.empty() && !other.stateful) return 0;
  return 1 + (same_rule ? 2 : 0) +
         (weak.lead.example.operation == other.lead.example.operation ? 1 : 0);
}

const Caption* caption_of(const Mistake& mistake) {
  const Caption* best = nullptr;
  for (const Trail* trail : mistake) {
    const Caption* const own = trail->lead.caption;
    if (own != nullptr && (best == nullptr || own < best)) best = own;
  }
  return best;
}

// Two well-known mistakes stay two, whatever trail seems to lead from one to the other.
bool are_named_apart(const Mistake& one, const Mistake& other) {
  const auto takes_in = [](const Mistake& host, const Mistake& guest) {
    return std::ranges::any_of(guest, [&](const Trail* trail) {
      return trail->lead.caption == caption_of(guest) &&
             caption_of(host)->admits(trail->lead.facts);
    });
  };
  return caption_of(one) != nullptr && caption_of(other) != nullptr && !takes_in(one, other) &&
         !takes_in(other, one);
}

// Moves each mistake into the one that pulls hardest at any of its trails.
void merge(std::vector<Mistake>& mistakes, const auto& may_move, const auto& pull) {
  for (std::size_t i = mistakes.size(); i-- > 0;) {
    if (!may_move(mistakes[i])) continue;
    Mistake* host = nullptr;
    int most = 0;
    for (Mistake& other : mistakes) {
      if (&other == &mistakes[i] || are_named_apart(mistakes[i], other)) continue;
      for (const Trail* moved : mistakes[i]) {
        for (const Trail* trail : other) {
          if (const int force = pull(*moved, *trail); force > most)
            std::tie(most, host) = std::pair(force, &other);
        }
      }
    }
    if (host == nullptr) continue;
    host->insert(host->end(), mistakes[i].begin(), mistakes[i].end());
    mistakes.erase(mistakes.begin() + i);
  }
}

}  // namespace

std::vector<Mistake> find_mistakes(const std::deque<Trail>& trails) {
  std::vector<Mistake> mistakes;
  mistakes.reserve(trails.size());
  for (const Trail& trail : trails) mistakes.push_back({&trail});
  const auto any = [](const Mistake&) { return true; };
  const auto kinship = [&](const Trail& one, const Trail& other) {
    if (!belong_together(one, other)) return 0;
    return explains(one.lead, other.lead) || explains(other.lead, one.lead) ? kExplained : kAkin;
  };
  // The surest links first. A vague trail may be of two mistakes at once, so it links no others.
  merge(mistakes, any, [&](const Trail& one, const Trail& other) {
    return one.lead.caption != nullptr && one.lead.caption == other.lead.caption
               ? kinship(one, other)
               : 0;
  });
  for (const int least : {kExplained, kAkin}) {
    merge(mistakes, any, [&](const Trail& one, const Trail& other) {
      const int force = is_vague(one) || is_vague(other) ? 0 : kinship(one, other);
      return force >= least ? force : 0;
    });
  }
  merge(
      mistakes,
      [](const Mistake& one) {
        return std::ranges::all_of(one, [](const Trail* trail) { return is_vague(*trail); });
      },
      [&](const Trail& one, const Trail& other) {
        return kinship(one, other) + affinity(one, other);
      });
  for (Mistake& mistake : mistakes) {
    std::ranges::stable_sort(mistake, {}, [&](const Trail* trail) {
      const Lead& lead = trail->lead;
      const Caption* const none = all_captions().data() + all_captions().size();
      return std::tuple(!trail->bucket->key.answered, !trail->stateful, lead.seen.verdict.harm,
                        lead.clauses.empty(), lead.caption != nullptr ? lead.caption : none,
                        is_vague(*trail),
                        trail->stateful ? trail->origin->position : SIZE_MAX - trail->cases);
    });
  }
  return mistakes;
}

bool leaves_state(const Mistake& mistake, const Request& spoiler) {
  const Lead& lead = mistake[0]->lead;
  if (lead.clauses.empty() || lead.clauses[0].traits.empty()) return false;
  const Trait& trait = lead.clauses[0].traits[0];
  // Any request may have a short value.
  const bool telling =
      trait.kind == Trait::Kind::text || (trait.kind == Trait::Kind::size && trait.bound > 64);
  return telling && lead.example.operation->format == spoiler.operation->format &&
         std::ranges::any_of(View(spoiler).items, trait.of_item);
}

}  // namespace wirecheck
