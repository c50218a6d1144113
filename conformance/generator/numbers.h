// Sizes and numbers that lean on the places where implementations change behaviour.
#pragma once

#include <cstddef>
#include <cstdint>

#include "generator/choices.h"

namespace wirecheck::gen {

// Up to `most`, and mostly next to a power of two or of ten, or a multiple of a block size.
std::size_t landmark_size(Choices& choices, std::size_t most);

// Nearly always small, and now and then up to 1 MiB.
std::size_t any_size(Choices& choices);

// An index up to `last`: often the first or the last, or next to a power of two.
std::size_t any_position(Choices& choices, std::size_t last);

std::uint64_t any_u64(Choices& choices);
std::int64_t any_i64(Choices& choices);

}  // namespace wirecheck::gen
