// `seal` and `encode`: one record or message, for feeding a service by hand.
#include <fmt/format.h>

#include <deque>
#include <limits>

#include "cli/arguments.h"
#include "inspect/input.h"
#include "inspect/standard_output.h"
#include "support/escape.h"
#include "support/hex.h"
#include "support/split.h"
#include "support/system.h"
#include "wirecheck/pipe_line.h"
#include "wirecheck/relay.h"
#include "wirecheck/rs.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

// The options hold the arguments as they were typed. With `hex`, those that stand for bytes are
// hex. An absent payload or body is read from standard input.

struct SealOptions {
  std::optional<std::string> payload;
  // Each is NAME=VALUE.
  std::vector<std::string> headers;
  bool for_pipe = false;
  // A key makes the record a pipe line.
  std::optional<std::string> key, sequence, time;
  bool hex = false;
};

struct EncodeOptions {
  std::optional<std::string> body;
  std::string seq = "0", height = "0";
  std::string from, topic, kind, ref;
  // An author makes the message a relay entry.
  std::optional<std::string> author;
  std::string session;
  bool hex = false;
};

// Turns arguments into bytes, and keeps them for the codec's views.
class Arguments {
 public:
  explicit Arguments(bool hex) : hex_(hex) {}

  Bytes bytes(std::string_view what, Bytes typed) {
    if (!hex_) return kept_.emplace_back(typed);
    std::optional<std::string> decoded = from_hex(trim(typed));
    if (!decoded) {
      throw UserError(fmt::format("{} is not pairs of hex digits: {}", what, quote(typed)));
    }
    return kept_.emplace_back(std::move(*decoded));
  }

  Bytes bytes_or_input(std::string_view what, const std::optional<std::string>& typed) {
    if (typed) return bytes(what, *typed);
    if (system::is_terminal(stdin))
      system::print_error(fmt::format("Type {}, and end it with Ctrl-D.\n", what));
    return bytes(what, inspect::Input("-").copy(0));
  }

 private:
  bool hex_;
  std::deque<std::string> kept_;
};

template <class Number>
Number number_of(std::string_view option, const std::string& typed) {
  if (const std::optional<Number> number = parse_number<Number>(typed)) return *number;
  using Limits = std::numeric_limits<Number>;
  throw UserError(fmt::format("{} takes a decimal number from {} to {}, not {}", option,
                              Limits::min(), Limits::max(), quote(typed)));
}

template <class T>
T or_refuse(Result<T> result) {
  if (result) return *std::move(result);
  throw UserError(fmt::format("{} [{}]", result.error().description(), result.error().rule()));
}

rs::Headers headers_of(const std::vector<std::string>& typed, Arguments& arguments) {
  rs::Headers headers;
  for (const Bytes header : typed) {
    const std::size_t equals = header.find('=');
    // "Name: value", as curl has it, could have its first = inside the value.
    if (equals == Bytes::npos || header.find(": ") < equals) {
      throw UserError("--header takes NAME=VALUE, not " + quote(header));
    }
    const Bytes name = arguments.bytes("a header's name", header.substr(0, equals));
    if (headers.get(name)) throw UserError("the header " + quote(name) + " is given twice");
    headers.set(name, arguments.bytes("a header's value", header.substr(equals + 1)));
  }
  return headers;
}

// Without its payload.
pipe_line::Line line_of(const SealOptions& options) {
  pipe_line::Line line{.key = options.key};
  if (options.sequence) line.sequence = number_of<std::uint64_t>("--sequence", *options.sequence);
  if (const std::optional<Bytes> time = options.time) {
    // inspect shows a time with the Z that a line must not have.
    line.time = parse_timestamp(time->substr(0, time->size() - (time->ends_with('Z') ? 1 : 0)));
    if (!line.time) throw UserError("--time takes YYYY-MM-DDTHH:MM:SS in UTC, not " + quote(*time));
  }
  return line;
}

// Exact bytes, except on a terminal.
void emit(Bytes bytes, Bytes ending = "") {
  const bool on_terminal = system::is_terminal(stdout);
  inspect::write_out(on_terminal ? printable(bytes.substr(0, bytes.size() - ending.size())) + '\n'
                                 : bytes);
}

int seal(const SealOptions& options) {
  Arguments arguments(options.hex);
  const rs::Headers headers = headers_of(options.headers, arguments);
  pipe_line::Line line = line_of(options);
  const rs::Medium medium = options.for_pipe || line.key ? rs::Medium::pipe : rs::Medium::file;
  const Bytes payload = arguments.bytes_or_input("the payload", options.payload);
  const std::string record = or_refuse(rs::seal(medium, headers, payload));
  line.payload = record;
  if (line.key) {
    emit(or_refuse(pipe_line::encode(line)), "\n");
  } else {
    emit(record);
  }
  return 0;
}

int encode(const EncodeOptions& options) {
  Arguments arguments(options.hex);
  const relay::Entry entry{
      arguments.bytes("--author", options.author.value_or("")),
      arguments.bytes("--session", options.session),
      {number_of<std::uint64_t>("--seq", options.seq),
       number_of<std::int64_t>("--height", options.height), arguments.bytes("--from", options.from),
       arguments.bytes("--topic", options.topic), arguments.bytes("--kind", options.kind),
       arguments.bytes("--ref", options.ref), arguments.bytes_or_input("the body", options.body)}};
  if (const std::optional<Error> invalid = msg::validate(entry.message)) {
    system::print_error(fmt::format("warning [{}]: a relay would refuse this message: {}\n",
                                    invalid->rule(), invalid->description()));
  }
  emit(options.author ? relay::encode(entry) : msg::encode(entry.message));
  return 0;
}

}  // namespace

void add_seal(CLI::App& root, Invocation& call) {
  const auto options = std::make_shared<SealOptions>();
  CLI::App& app = *root.add_subcommand("seal", "Write one rs record, or one pipe line");
  add_text(app, "payload", options->payload, "", "The payload [standard input]");
  add_list(app, "-H,--header", options->headers, "NAME=VALUE", "A header; can be repeated");
  app.add_flag("--pipe", options->for_pipe, "Seal for a pipe rather than a file");
  CLI::Option* const key =
      add_text(app, "--key", options->key, "KEY", "Write a whole pipe line for this stream");
  add_text(app, "--sequence", options->sequence, "N", "The line's sequence")->needs(key);
  add_text(app, "--time", options->time, "TIME", "The line's time, in UTC")->needs(key);
  app.add_flag("--hex", options->hex, "The payload and each name and value are hex");
  app.footer(R"(Examples:
  wirecheck seal -H content-type=application/json < order.json
  wirecheck seal --key orders -H x-tenant=acme hello | ./service)");
  app.callback([options, &call] { call.status = seal(*options); });
}

void add_encode(CLI::App& root, Invocation& call) {
  const auto options = std::make_shared<EncodeOptions>();
  CLI::App& app = *root.add_subcommand("encode", "Write one msg message, or one relay entry");
  add_text(app, "body", options->body, "", "The body [standard input]");
  add_text(app, "--seq", options->seq, "N", "The sequence number [0]");
  add_text(app, "--height", options->height, "N", "The block height [0]");
  add_text(app, "--from", options->from, "TEXT", "The sender");
  add_text(app, "--topic", options->topic, "TEXT", "The topic");
  add_text(app, "--kind", options->kind, "TEXT", "The kind");
  add_text(app, "--ref", options->ref, "TEXT", "The reference");
  CLI::Option* const author =
      add_text(app, "--author", options->author, "TEXT", "Write a relay entry with this author");
  add_text(app, "--session", options->session, "TEXT", "The entry's session")->needs(author);
  app.add_flag("--hex", options->hex, "The body and each TEXT are hex");
  app.footer(
      "Example:\n  wirecheck encode --seq 1 --height 100 --from alice --topic builds 'build 40'");
  app.callback([options, &call] { call.status = encode(*options); });
}

}  // namespace wirecheck
