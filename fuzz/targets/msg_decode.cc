// Whatever decodes as a frame, a message or a relay entry encodes back to the same bytes, and an
// error points into the input. Accepting more spellings never changes a value.
#include "harness/harness.h"
#include "wirecheck/relay.h"

namespace wirecheck::fuzzing {
namespace {

// `read(spellings)` reads from the front of the input, and `write` encodes the value that it gives.
template <class Value>
Result<msg::Front<Value>> check_front(Bytes input,
                                      Result<msg::Front<Value>> (*read)(Bytes, unsigned),
                                      const auto& write) {
  const auto exact = read(input, msg::kCanonical);
  const auto lenient = read(input, msg::kAnySpelling);
  if (exact) {
    FUZZ_CHECK(write(exact->value).append(exact->rest) == input);
    FUZZ_CHECK(lenient && lenient->value == exact->value && lenient->rest == exact->rest);
  } else {
    FUZZ_CHECK(exact.error().offset <= input.size());
    FUZZ_CHECK(!lenient || exact.error().rule().ends_with(".canonical"));
    FUZZ_CHECK(!lenient || write(lenient->value).size() + lenient->rest.size() < input.size());
  }
  return exact;
}

// Reading the whole input differs from reading its front only in refusing what is left over.
void check_whole(Bytes input, const auto& front, const auto& whole, const auto& owned) {
  if (front && front->rest.empty()) {
    FUZZ_CHECK(whole && *whole == front->value && owned);
    return;
  }
  const Error expected =
      front ? Error{Cause::trailing_bytes, input.size() - front->rest.size()} : front.error();
  FUZZ_CHECK(!whole && whole.error() == expected && !owned && owned.error() == expected);
}

}  // namespace

void check_input(Bytes input) {
  const Trying frame("msg.unframe", input);
  static_cast<void>(
      check_front(input, msg::unframe, [](Bytes value) { return msg::frame(value); }));

  const Trying message("msg.decode", input);
  const auto encode_message = [](const msg::Message& value) { return msg::encode(value); };
  const auto first_message = check_front(input, msg::decode_front, encode_message);
  check_whole(input, first_message, msg::decode(input), msg::decode_owned(input));

  const Trying entry("relay.decode", input);
  const auto encode_entry = [](const relay::Entry& value) { return relay::encode(value); };
  const auto first_entry = check_front(input, relay::decode_front, encode_entry);
  check_whole(input, first_entry, relay::decode(input), relay::decode_owned(input));
}

}  // namespace wirecheck::fuzzing
