#include "wirecheck/relay.h"

#include "frame_reader.h"
#include "frame_writer.h"

namespace wirecheck::relay {
namespace {

bool get_entry(msg::FrameReader& reader, Entry& entry) {
  return reader.get_field(entry.author) && reader.get_field(entry.session) &&
         reader.get_message(entry.message);
}

}  // namespace

[[gnu::flatten]] Bytes encode(const Entry& entry, Buffer& out) {
  char* const begin = out.reset(msg::frame_room(entry.author) + msg::frame_room(entry.session) +
                                msg::message_room(entry.message));
  // In front: a frame behind the message could not be told from a body that ends in digits.
  char* end = msg::put_frame(entry.author, begin);
  end = msg::put_frame(entry.session, end);
  return {begin, msg::put_message(entry.message, end)};
}

Result<Entry> decode(Bytes input, msg::Spellings accepted) {
  msg::FrameReader reader(input, accepted);
  Entry entry;
  if (!get_entry(reader, entry) || !reader.get_end()) return reader.error();
  return entry;
}

Result<msg::Front<Entry>> decode_front(Bytes input, msg::Spellings accepted) {
  msg::FrameReader reader(input, accepted);
  Entry entry;
  if (!get_entry(reader, entry)) return reader.error();
  return msg::Front<Entry>{entry, reader.rest()};
}

std::string encode(const Entry& entry) {
  Buffer buffer;
  return std::string(encode(entry, buffer));
}

Result<OwnedEntry> decode_owned(Bytes input) {
  const Result<Entry> entry = decode(input);
  if (!entry) return entry.error();
  return OwnedEntry{std::string(entry->author), std::string(entry->session),
                    msg::with_fields<std::string>(entry->message)};
}

}  // namespace wirecheck::relay
