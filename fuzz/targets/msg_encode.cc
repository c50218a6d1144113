// Any message or relay entry decodes from its encoding, valid or not, and an entry is two frames in
// front of the message. Validation names the first problem in the order of the spec.
#include "cases/fields.h"
#include "formats/msg/model.h"
#include "harness/harness.h"
#include "support/split.h"
#include "wirecheck/relay.h"

namespace wirecheck::fuzzing {

void check_input(Bytes input) {
  const Trying whole_entry(request_from(*find_operation("relay.encode"), input));
  const Values& values = whole_entry.request.arguments;
  msg::Message message = msg::message_in(values);
  message.seq = *parse_number<std::uint64_t>(values[2]);
  message.height = *parse_number<std::int64_t>(values[3]);
  const relay::Entry entry{values[0], values[1], message};

  const std::string encoded = msg::encode(message);
  const Result<msg::OwnedMessage> decoded = msg::decode_owned(encoded);
  FUZZ_CHECK(decoded && msg::with_fields<Bytes>(*decoded) == message);

  const std::string stored = relay::encode(entry);
  FUZZ_CHECK(stored == msg::frame(entry.author) + msg::frame(entry.session) + encoded);
  const Result<relay::OwnedEntry> fetched = relay::decode_owned(stored);
  FUZZ_CHECK(fetched && *fetched == relay::OwnedEntry{values[0], values[1], *decoded});

  const Trying five_fields({find_operation("msg.validate"), {values.end() - 5, values.end()}});
  const std::optional<Error> problem = msg::validate(message);
  FUZZ_CHECK(problem == model::validate(message));
  FUZZ_CHECK(!problem || problem->rule().starts_with("msg.validate."));
}

}  // namespace wirecheck::fuzzing
