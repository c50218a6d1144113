#include "inspect/records.h"

#include <utility>

#include "formats/rs/rs.h"
#include "inspect/json_object.h"
#include "wirecheck/text.h"

namespace wirecheck::inspect {
namespace {

std::string text_name(Bytes name) { return std::string(name) + "_text"; }

void add_bytes(JsonObject& object, Bytes name, Bytes value) {
  object.hex(name, value);
  if (is_utf8(value)) object.text(text_name(name), value);
}

// jq and JavaScript round what a double cannot hold.
void add_number(JsonObject& object, Bytes name, std::integral auto value) {
  constexpr std::int64_t kMostExact = (std::int64_t{1} << 53) - 1;
  object.number(name, value);
  if (std::cmp_greater(value, kMostExact) || std::cmp_less(value, -kMostExact)) {
    object.text(text_name(name), std::to_string(value));
  }
}

void add_carriage(JsonObject& object, const Carriage& carriage) {
  if (carriage.line) object.number("line", *carriage.line);
  if (carriage.key && is_utf8(*carriage.key)) {
    object.text("key", *carriage.key);
  } else {
    object.null("key");
    if (carriage.key) object.hex("key_hex", *carriage.key);
  }
  for (const auto& [name, number] :
       {std::pair("shard", carriage.shard), std::pair("sequence", carriage.sequence)}) {
    if (number) {
      add_number(object, name, *number);
    } else {
      object.null(name);
    }
  }
  if (carriage.time) {
    object.text("time", format_timestamp(*carriage.time) + 'Z');
  } else {
    object.null("time");
  }
  if (carriage.internal) object.boolean("internal", true);
  if (carriage.hidden) object.boolean("hidden", true);
  if (carriage.broadcast) object.boolean("broadcast", true);
}

void add_headers(JsonObject& object, const rs::Headers& headers) {
  {
    JsonObject hex = object.object("headers");
    for (const auto& [name, value] : headers) hex.hex(name, value);
  }
  JsonObject text = object.object("headers_text");
  for (const auto& [name, value] : headers) {
    if (is_utf8(value)) text.text(name, value);
  }
}

void add_fields(JsonObject& object, const RsRecord& record) {
  add_carriage(object, record.carriage);
  object.text("form", name_of(record.opened.form));
  add_headers(object, record.opened.headers);
  if (record.opened.form != rs::Form::bare) object.hex("block", record.block);
  add_bytes(object, "payload", record.opened.payload);
}

void add_fields(JsonObject& object, const MsgRecord& record) {
  add_number(object, "seq", record.entry.message.seq);
  add_number(object, "height", record.entry.message.height);
  each_field(record, [&](Bytes name, Bytes value) { add_bytes(object, name, value); });
  object.boolean("valid", record.valid);
  object.hex("bytes", record.bytes);
}

void put_line(const auto& record, std::string& out) {
  {
    JsonObject object(out);
    object.number("offset", record.offset);
    add_fields(object, record);
    object.objects("flags", record.flags, [](JsonObject& element, const Flag& flag) {
      element.text("level", flag.level_name());
      element.number("offset", flag.offset);
      element.text("rule", flag.rule);
      element.text("text", flag.text);
    });
  }
  out += '\n';
}

}  // namespace

void put_json(const RsRecord& record, std::string& out) { put_line(record, out); }

void put_json(const MsgRecord& record, std::string& out) { put_line(record, out); }

}  // namespace wirecheck::inspect
