#include "core/protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/characters.h"
#include "support/escape.h"
#include "support/hex.h"
#include "support/split.h"
#include "support/user_error.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

// An adapter's words are kept for reports, which have no use for megabytes of them.
constexpr std::size_t kMostReplyText = 2000;
constexpr std::size_t kLongestHello = 1 << 16;

void put_line(std::uint64_t id, std::string_view word, const Shape& shape, const Values& values,
              std::string& out) {
  constexpr std::size_t kMostDigits = 20;
  std::size_t room = kMostDigits + 1 + word.size();
  for (const std::string& value : values) room += 2 + (2 * value.size());
  out.resize(out.size() + room);
  char* at = out.data() + out.size() - room;
  at = std::to_chars(at, at + kMostDigits, id).ptr;
  *at++ = ' ';
  at += word.copy(at, word.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    *at++ = ' ';
    if (values[i].empty()) *at++ = '-';
    at = shape.field_at(i).is_token() ? at + values[i].copy(at, values[i].size())
                                      : put_hex(values[i], at);
  }
  out.resize(at - out.data());
}

// Gives the complaint if the tokens do not fit the shape.
std::optional<std::string> parse_values(std::string_view text, const Shape& shape, Values& values) {
  values.reserve(shape.fields.size() + (3 * shape.row_size()));
  for (std::string_view token = get_token(text); !token.empty(); token = get_token(text)) {
    if (shape.row_size() == 0 && values.size() == shape.fields.size()) {
      return fmt::format("more than {}", counted(shape.fields.size(), "field"));
    }
    const Field& field = shape.field_at(values.size());
    if (field.is_token()) {
      values.emplace_back(field.optional && token == "-" ? "" : token);
    } else if (token == "-") {
      values.emplace_back();
    } else if (std::optional<std::string> bytes = from_hex(token)) {
      values.push_back(std::move(*bytes));
    } else {
      return fmt::format("{} is not hex", field.name);
    }
  }
  if (shape.admits(values.size())) return std::nullopt;
  return fmt::format("{} is missing (the empty string is written -)",
                     shape.field_at(values.size()).name);
}

}  // namespace

bool Offer::takes(const Request& request) const {
  return std::ranges::contains(operations, request.operation) &&
         line_size_bound(request) <= max_request_size();
}

void put_request(std::uint64_t id, const Request& request, std::string& out) {
  put_line(id, request.operation->name, request.operation->arguments, request.arguments, out);
}

void put_reply(std::uint64_t id, const Operation& operation, const Reply& reply, std::string& out) {
  put_line(id, name_of(reply.status), operation.results, reply.fields, out);
  if (!reply.text.empty()) out.append(" ").append(reply.text);
}

std::string request_line(const Request& request, std::uint64_t id) {
  std::string line;
  put_request(id, request, line);
  return line;
}

std::string reply_text(const Operation& operation, const Reply& reply) {
  std::string line;
  put_reply(0, operation, reply, line);
  return line.substr(2);
}

Request parse_request(Table table, std::string_view text) {
  const std::string_view name = get_token(text);
  Request request{find_in(table, name)};
  if (request.operation == nullptr) throw UserError("unknown operation " + quote(name));
  auto flaw = parse_values(text, request.operation->arguments, request.arguments);
  if (!flaw) flaw = find_flaw(request);
  if (flaw) throw UserError(*flaw);
  return request;
}

std::optional<ReplyLine> split_reply(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::optional<std::uint64_t> id = parse_number<std::uint64_t>(get_token(line));
  if (!id) return std::nullopt;
  const std::string_view word = get_token(line);
  for (const Status status : {Status::ok, Status::reject, Status::error}) {
    if (word == name_of(status)) return ReplyLine{*id, status, line};
  }
  return std::nullopt;
}

std::optional<ReplyLine> find_hello(Table table, std::string_view line) {
  for (std::size_t at = line.find("0 "); at != Bytes::npos; at = line.find("0 ", at + 1)) {
    const std::optional<ReplyLine> reply = split_reply(line.substr(at, kLongestHello));
    if (!reply) continue;
    // Behind anything else, as in "tests: 10 ok", it takes an operation to tell it from a banner.
    const std::string_view before = trim(line.substr(0, at));
    if (before.empty() || before == kByteOrderMark || before.ends_with("\x1b[0m") ||
        std::ranges::any_of(split(trim(reply->rest)),
                            [&](Bytes word) { return find_in(table, word); })) {
      return reply;
    }
  }
  return std::nullopt;
}

Hello parse_hello(Table table, const ReplyLine& line) {
  constexpr std::size_t kMostQuoted = 200;
  if (line.status != Status::ok) {
    throw UserError(fmt::format("the adapter answered hello with {}{}; it must speak version 1",
                                name_of(line.status), printable(line.rest.substr(0, kMostQuoted))));
  }
  std::string_view words = line.rest;
  Hello hello{std::string(get_token(words).substr(0, kMostQuoted))};
  std::vector<const Operation*>& offered = hello.offer.operations;
  for (const std::string_view word : split(words)) {
    if (word == kLargeRequests) {
      hello.offer.large_requests = true;
      continue;
    }
    offered.push_back(find_in(table, word));
    if (offered.back() == nullptr) {
      throw UserError("hello lists the unknown operation " + quote(word));
    }
  }
  if (offered.empty() || find_in(table, hello.name) != nullptr) {
    throw UserError("hello needs a name and at least one operation: 0 ok NAME OPERATION...");
  }
  std::ranges::sort(offered);
  offered.erase(std::unique(offered.begin(), offered.end()), offered.end());
  return hello;
}

Reply parse_reply(const ReplyLine& line, const Operation& operation) {
  Reply reply{line.status};
  if (line.status != Status::ok) {
    reply.text = trim(line.rest.substr(0, kMostReplyText));
  } else if (const auto complaint = parse_values(line.rest, operation.results, reply.fields)) {
    const std::string lowered = lowercase_ascii(line.rest);
    const std::vector<std::string_view> tokens = split(lowered);
    return {Status::malformed, Values(tokens.begin(), tokens.end()),
            fmt::format("{}: ok{}", *complaint, line.rest.substr(0, 200))};
  }
  return reply;
}

void answer_line(Table table, std::string_view line, std::string& out) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::optional<std::uint64_t> id = parse_number<std::uint64_t>(get_token(line));
  if (!id) {
    out += "0 error a request starts with a decimal ID";
    return;
  }
  if (std::string_view rest = line; get_token(rest) == "hello") {
    out += std::to_string(*id);
    if (get_token(rest) != "1") {
      out += " reject only version 1 is spoken";
      return;
    }
    out += " ok wirecheck-reference";
    for (const Operation& operation : table) out.append(" ").append(operation.name);
    out.append(" ").append(kLargeRequests);
    return;
  }
  try {
    const Request request = parse_request(table, line);
    put_reply(*id, *request.operation, request.reference_answer(), out);
  } catch (const UserError& error) {
    out += std::to_string(*id) + " error " + error.what();
  }
}

}  // namespace wirecheck
