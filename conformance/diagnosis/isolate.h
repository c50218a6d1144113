// Finds the nearest request that passes, which explains a failure without any predicate.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "core/operation.h"

namespace wirecheck {

// Sends `requests`, and returns the index of the first one that passes.
using FindFirstPassing =
    std::function<std::optional<std::size_t>(std::span<const Request> requests)>;

// Tries edits of `failing` from the smallest to the largest, at most `max_request_count` of them.
// Each is a request that the protocol allows.
std::optional<Request> find_nearest_passing(const Request& failing, std::size_t max_request_count,
                                            const FindFirstPassing& find_first_passing);

}  // namespace wirecheck
