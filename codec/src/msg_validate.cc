#include "wirecheck/msg.h"

namespace wirecheck::msg {
namespace {

bool is_topic_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '.' || byte == '-';
}

}  // namespace

std::optional<Error> validate(const Message& message) {
  if (message.from.empty()) return Error{Cause::from_empty, 0};
  if (message.from.size() > kMaxFromSize) return Error{Cause::from_too_long, kMaxFromSize};
  if (message.topic.empty()) return Error{Cause::topic_empty, 0};
  if (message.topic.size() > kMaxTopicSize) return Error{Cause::topic_too_long, kMaxTopicSize};
  for (std::size_t i = 0; i < message.topic.size(); ++i) {
    if (!is_topic_byte(message.topic[i])) return Error{Cause::topic_character, i};
  }
  if (message.kind.size() > kMaxKindSize) return Error{Cause::kind_too_long, kMaxKindSize};
  if (message.ref.size() > kMaxRefSize) return Error{Cause::ref_too_long, kMaxRefSize};
  if (message.body.empty()) return Error{Cause::body_empty, 0};
  if (message.body.size() > kMaxBodySize) return Error{Cause::body_too_long, kMaxBodySize};
  return std::nullopt;
}

}  // namespace wirecheck::msg
