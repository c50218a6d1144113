#pragma once

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

namespace wirecheck {

// For a short list that holds each item once, in the order in which they came.
template <typename Item>
void add_once(std::vector<Item>& list, std::type_identity_t<Item> item) {
  if (!std::ranges::contains(list, item)) list.push_back(std::move(item));
}

}  // namespace wirecheck
