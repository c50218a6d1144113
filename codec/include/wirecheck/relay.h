// What a relay stores: frame(author), frame(session), then the encoded message.
#pragma once

#include <string>

#include "wirecheck/msg.h"

namespace wirecheck::relay {

template <class Field>
struct BasicEntry {
  Field author{};
  // The address of a delegated signing key; empty when the account's own key signed.
  Field session{};
  msg::BasicMessage<Field> message{};

  bool operator==(const BasicEntry&) const = default;
};
using Entry = BasicEntry<Bytes>;
using OwnedEntry = BasicEntry<std::string>;

// These behave as their namesakes in msg.h do.
Bytes encode(const Entry& entry, Buffer& out);
Result<Entry> decode(Bytes input, msg::Spellings accepted = msg::kCanonical);
Result<msg::Front<Entry>> decode_front(Bytes input, msg::Spellings accepted = msg::kCanonical);

std::string encode(const Entry& entry);
Result<OwnedEntry> decode_owned(Bytes input);

}  // namespace wirecheck::relay
