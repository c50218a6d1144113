// The lines of the adapter protocol (docs/spec/protocol.md), in both directions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/operation.h"

namespace wirecheck {

inline constexpr std::string_view kHelloRequest = "0 hello 1";
inline constexpr std::size_t kMaxRequestSize = 8 << 20;
// With this word in its hello, an adapter takes requests of the larger size.
inline constexpr std::string_view kLargeRequests = "large-requests";
inline constexpr std::size_t kMaxLargeRequestSize = 64 << 20;

// No less than the size of its line.
inline std::size_t line_size_bound(const Request& request) { return (2 * request.size()) + 64; }

struct Offer {
  // In the table's order, each once.
  std::vector<const Operation*> operations;
  bool large_requests = false;

  std::size_t max_request_size() const {
    return large_requests ? kMaxLargeRequestSize : kMaxRequestSize;
  }
  std::size_t max_reply_size() const { return large_requests ? 128 << 20 : 32 << 20; }
  bool takes(const Request& request) const;
  bool operator==(const Offer&) const = default;
};

// These append one line, without its LF.
void put_request(std::uint64_t id, const Request& request, std::string& out);
void put_reply(std::uint64_t id, const Operation& operation, const Reply& reply, std::string& out);

// The request as a line to paste into an adapter, and the reply without an ID.
std::string request_line(const Request& request, std::uint64_t id = 1);
std::string reply_text(const Operation& operation, const Reply& reply);

// Reads what follows a request's ID. Throws a UserError if the protocol does not allow it.
Request parse_request(Table table, std::string_view text);

// The part of a reply that can be read without knowing its request.
struct ReplyLine {
  std::uint64_t id;
  Status status;
  std::string_view rest;
};

// Nothing if the line is not a reply at all.
std::optional<ReplyLine> split_reply(std::string_view line);

// The reply to hello, behind whatever a launcher has left on the line: a byte order mark, a
// terminal's escape sequences, or a prompt.
std::optional<ReplyLine> find_hello(Table table, std::string_view line);

struct Hello {
  std::string name;
  Offer offer;
};

// Throws a UserError unless the adapter agrees to speak, and offers only known operations.
Hello parse_hello(Table table, const ReplyLine& line);

// Fields that do not fit the operation give Status::malformed.
Reply parse_reply(const ReplyLine& line, const Operation& operation);

// Appends the reference's reply to one request line, without an LF. A line that the protocol does
// not allow gets an `error` reply that says why.
void answer_line(Table table, std::string_view line, std::string& out);

}  // namespace wirecheck
