// What a fuzzer's bytes mean. After a byte for the form and one for the operation, or its name, an
// input spells out the arguments, edits a plain request, steers the generator, or seeds it.
//
// The generator knows the formats' rare places. Only the first two forms let a constant that the
// fuzzer saw in a comparison get back to the code that compares it, and only edits reach inside an
// encoding for an engine that has no custom mutator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/operation.h"

namespace wirecheck::guided {

// Not empty.
using Offered = std::span<const Operation* const>;

// Nothing if the protocol does not allow the request that the input spells. An edit can insert one
// of the `constants`.
std::optional<Request> read_input(Bytes input, Offered offered, const Values& constants = {});

// The engine's own mutation, to at most `most` bytes.
using MutateBytes = std::string (*)(std::string bytes, std::size_t most);

// A new generated case, or `input` with one argument mutated: inside its base64 if it has any,
// and with the lengths around it put right. Nothing where the engine should mutate the whole.
std::optional<std::string> mutate_input(Bytes input, Offered offered, std::uint64_t seed,
                                        MutateBytes mutate);

}  // namespace wirecheck::guided
