// One shrunk failure, and what varying it has shown.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "diagnosis/captions.h"
#include "diagnosis/effect.h"
#include "diagnosis/evidence.h"
#include "diagnosis/laboratory.h"

namespace wirecheck {

struct Lead {
  Request example;
  Observation seen;
  // The first is about the example, and the others about where else the same thing fails.
  Clauses clauses;
  // Of the probes that failed as the example does, and of those in other fields and operations.
  std::vector<Effect> effects, effects_elsewhere;
  // The kinds of those, and of the example's own.
  std::set<std::string_view> kinds;
  // The values that set it off.
  std::set<std::string> triggers;
  // Of the search's cases that meet the first clause, those that fail.
  double share = 0;
  // All this in words, for captions to hang on.
  std::string facts;
  const Caption* caption = nullptr;
};

// Varies a shrunk failure. A probe that meets a `known` clause says nothing about this one.
// `characters` are more to try. The lead has no clauses if time ran out.
Lead measure(const Request& core, Observation seen, const Clauses& known,
             const std::set<std::string>& characters, Laboratory& laboratory, Evidence& evidence);

// Whether the same text, size, count or flaw sets both off.
bool have_one_trigger(const Lead& one, const Lead& other);
// Whether the caption of one would account for the other.
bool explains(const Lead& named, const Lead& other);
// Whether two leads are one mistake.
bool are_akin(const Lead& one, const Lead& other);
// Whether a lead says too little to stand alone, and fails much as the other does.
bool leans_on(const Lead& vague, const Lead& other);

}  // namespace wirecheck
