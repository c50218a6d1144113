// How one value of a request can stand to an earlier one.
#pragma once

#include <span>
#include <string>

#include "diagnosis/condition.h"

namespace wirecheck {

struct Relation {
  // Said of the later value.
  std::string_view phrase;
  bool (*holds)(Bytes earlier, Bytes later);
  Bytes examples[2][2];
};

// The first is equality.
std::span<const Relation> all_relations();

// Holds if an item called `second` stands so to an earlier one called `first`.
Trait relation_trait(const Relation& relation, std::string_view first, std::string_view second,
                     std::string phrase);

}  // namespace wirecheck
