#include "wirecheck/msg.h"

#include "frame_reader.h"
#include "frame_writer.h"

namespace wirecheck::msg {

Bytes frame(Bytes value, Buffer& out) {
  char* const begin = out.reset(frame_room(value));
  return {begin, put_frame(value, begin)};
}

Result<Front<Bytes>> unframe(Bytes input, Spellings accepted) {
  FrameReader reader(input, accepted);
  Bytes value;
  if (!reader.get_frame(value)) return reader.error();
  return Front<Bytes>{value, reader.rest()};
}

// Flattened, so that std::to_chars is inlined.
[[gnu::flatten]] Bytes encode(const Message& message, Buffer& out) {
  char* const begin = out.reset(message_room(message));
  return {begin, put_message(message, begin)};
}

Result<Message> decode(Bytes input, Spellings accepted) {
  FrameReader reader(input, accepted);
  Message message;
  if (!reader.get_message(message) || !reader.get_end()) return reader.error();
  return message;
}

Result<Front<Message>> decode_front(Bytes input, Spellings accepted) {
  FrameReader reader(input, accepted);
  Message message;
  if (!reader.get_message(message)) return reader.error();
  return Front<Message>{message, reader.rest()};
}

std::string frame(Bytes value) {
  Buffer buffer;
  return std::string(frame(value, buffer));
}

std::string encode(const Message& message) {
  Buffer buffer;
  return std::string(encode(message, buffer));
}

Result<OwnedMessage> decode_owned(Bytes input) {
  const Result<Message> message = decode(input);
  if (!message) return message.error();
  return with_fields<std::string>(*message);
}

}  // namespace wirecheck::msg
