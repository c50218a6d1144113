#include "formats/rs/model.h"

namespace wirecheck::model {
namespace {

void set_header(Values& message, std::string name, Bytes value) {
  for (char& byte : name) {
    if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
  }
  for (std::size_t i = 1; i < message.size(); i += 2) {
    if (message[i] != name) continue;
    message[i + 1] = value;
    return;
  }
  message.push_back(std::move(name));
  message.emplace_back(value);
}

Values message_to_seal(const Values& arguments) {
  Values message = {arguments[1]};
  for (std::size_t i = 2; i < arguments.size(); i += 2) {
    set_header(message, arguments[i], arguments[i + 1]);
  }
  return message;
}

bool fits_a_line(Bytes text) { return !text.contains('\n') && is_utf8(text) && trim(text) == text; }

std::string with_size(const std::string& bytes) {
  const std::size_t size = bytes.size();
  return std::string{static_cast<char>(size >> 24), static_cast<char>(size >> 16),
                     static_cast<char>(size >> 8), static_cast<char>(size)} +
         bytes;
}

std::optional<Bytes> take_sized(Bytes& input) {
  if (input.size() < 4) return std::nullopt;
  std::size_t size = 0;
  for (const char byte : input.substr(0, 4)) size = (size * 256) + (byte & 0xFF);
  if (4 + size > input.size()) return std::nullopt;
  const Bytes bytes = input.substr(4, size);
  input = input.substr(4 + size);
  return bytes;
}

void read_lines(Bytes block, Values& message) {
  const std::string text = repair_utf8(block) + '\n';
  for (Bytes rest = text; !rest.empty(); rest = rest.substr(rest.find('\n') + 1)) {
    const Bytes line = rest.substr(0, rest.find('\n'));
    const std::size_t colon = line.find(':');
    if (colon == Bytes::npos) continue;
    set_header(message, trim(line.substr(0, colon)), trim(line.substr(colon + 1)));
  }
}

}  // namespace

rs::Form form_for(const Values& seal_arguments) {
  const Values message = message_to_seal(seal_arguments);
  const std::string& payload = message[0];
  if (message.size() == 1 && !payload.starts_with("rs1:") && !payload.starts_with("rs2:") &&
      (seal_arguments[0] == "file" || fits_a_line(payload))) {
    return rs::Form::bare;
  }
  for (std::size_t i = 1; i < message.size(); ++i) {
    const bool is_name = i % 2 == 1;
    if ((is_name && message[i].contains(':')) || message[i].contains('\r') ||
        !fits_a_line(message[i])) {
      return rs::Form::rs2;
    }
  }
  return rs::Form::rs1;
}

std::string seal(const Values& seal_arguments) {
  const Values message = message_to_seal(seal_arguments);
  const rs::Form form = form_for(seal_arguments);
  if (form == rs::Form::bare) return message[0];
  std::string block;
  for (std::size_t i = 1; i < message.size(); i += 2) {
    block += form == rs::Form::rs1 ? message[i] + ": " + message[i + 1] + "\n"
                                   : with_size(message[i]) + with_size(message[i + 1]);
  }
  return (form == rs::Form::rs1 ? "rs1:" : "rs2:") + to_base64(with_size(block) + message[0]);
}

Result<Values> open_envelope(Bytes record) {
  if (!record.starts_with("rs1:") && !record.starts_with("rs2:")) return Error{Cause::no_prefix};
  const std::optional<std::string> decoded = from_base64(record.substr(4));
  if (!decoded) return Error{Cause::base64_character};
  Bytes payload = *decoded;
  std::optional<Bytes> block = take_sized(payload);
  if (!block) return Error{Cause::block_past_end};
  Values message(1, std::string(payload));
  if (record.starts_with("rs1:")) {
    read_lines(*block, message);
    return message;
  }
  while (!block->empty()) {
    const std::optional<Bytes> name = take_sized(*block);
    const std::optional<Bytes> value = take_sized(*block);
    if (!name || !value || !is_utf8(*name)) return Error{Cause::pair_incomplete};
    set_header(message, std::string(*name), *value);
  }
  return message;
}

Values open(Bytes record) {
  Result<Values> message = open_envelope(record);
  return message ? *std::move(message) : Values(1, std::string(record));
}

Values deliver(const std::string& sequence, Bytes record) {
  Values message = open(record);
  set_header(message, "stream-sequence", sequence);
  return message;
}

}  // namespace wirecheck::model
