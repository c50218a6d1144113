// Statements about a request, each with the words for it and the means to test it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.h"

namespace wirecheck {

// A request as conditions see it.
struct View {
  struct Item {
    std::string_view label;
    // If it is abridged, only one of each byte that it has.
    std::string bytes;
    std::size_t size;
    // Whether it is an encoding of the other items, and so cannot be edited by itself.
    bool derived = false;

    bool is_abridged() const { return bytes.size() != size; }
  };

  // Abridges what is longer than `most`.
  explicit View(const Request& request, std::size_t most = SIZE_MAX);

  const Operation* operation;
  std::vector<Item> items;
  std::size_t rows = 0;
  // Why the reference refuses it, or what else is irregular.
  std::string flaw;
  // Of the encoded bytes that it has or asks for.
  std::vector<std::string_view> features;
  bool abridged = false;
};

struct Trait {
  enum class Kind : std::uint8_t { text, size, number, rows, relation, flaw, context };

  Kind kind;
  // "ends in a digit". With a label it speaks of some item of that name, and otherwise of the
  // whole.
  std::string phrase;
  std::string_view label;
  // For an abridged item it may say yes wrongly, but never no.
  std::function<bool(const View::Item&)> of_item;
  std::function<bool(const View&)> of_view;
  // Where a size, number or count sets in.
  double bound = 0;
  // For text: "edge", "whole" or "anywhere".
  std::string_view place;
  // For text: overwrites it wherever it is.
  std::function<void(std::string&)> scrub;

  bool holds(const View& view) const;
};

// Holds for the requests of one operation that have all of its traits.
struct Clause {
  const Operation* operation;
  std::vector<Trait> traits;

  bool holds(const View& view) const;
  // Whether it needs more than one thing of a request's values.
  bool is_compound() const;
  // Takes out of `content` whatever its first trait is about, and says whether there was any. In
  // input with a flaw, text can be in other items than it is in plain input.
  bool take_out(Content& content) const;
};

using Clauses = std::vector<Clause>;
bool any_holds(const Clauses& clauses, const View& view);

Trait size_trait(std::string_view label, std::size_t least, std::size_t most,
                 std::string_view unit = "byte");

inline constexpr std::string_view kWellFormed = "the input is well formed";
// With an empty one, that there is none.
Trait flaw_trait(const std::string& flaw);

// "a", "a or b", "a, b or c".
std::string listed(const std::vector<std::string>& words, std::string_view conjunction);

}  // namespace wirecheck
