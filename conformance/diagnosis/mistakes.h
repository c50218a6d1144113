// Puts together the trails that are one mistake.
#pragma once

#include <deque>
#include <vector>

#include "diagnosis/inquiry.h"

namespace wirecheck {

// The first has the example.
using Mistake = std::vector<const Trail*>;

// Never joins a listed trail with an unlisted one.
std::vector<Mistake> find_mistakes(const std::deque<Trail>& trails);

// Whether the request that spoils later ones is just what the mistake fails on by itself.
bool leaves_state(const Mistake& mistake, const Request& spoiler);

}  // namespace wirecheck
