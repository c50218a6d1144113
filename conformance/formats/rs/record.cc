// Builds records from raw pieces, and takes them apart again.
#include <algorithm>
#include <numeric>

#include "formats/rs/entries.h"
#include "formats/rs/rs.h"
#include "support/characters.h"
#include "support/split.h"
#include "wirecheck/base64.h"

namespace wirecheck::rs {
namespace {

void lay_out_block(Form form, Bytes block, Parts& parts) {
  const auto add = [&](std::string_view label, Bytes bytes) {
    parts.push_back({label, std::string(bytes), Part::Role::detail});
  };
  for (Bytes entry : get_raw_entries(form, block)) {
    if (form == Form::rs2) {
      add("name", *get_sized(entry));
      add("value", *get_sized(entry));
      continue;
    }
    if (entry.ends_with('\n')) entry.remove_suffix(1);
    const std::size_t colon = entry.find(':');
    add(colon == Bytes::npos ? "line" : "name", entry.substr(0, colon));
    if (colon == Bytes::npos) continue;
    entry.remove_prefix(colon + 1);
    add("value", entry.substr(entry.starts_with(' ') ? 1 : 0));
  }
  if (!block.empty()) add("leftover", block);
}

void lay_out_record(Bytes record, Parts& parts) {
  if (announced_form(record) == Form::bare) return;
  Buffer buffer;
  if (const Result<Envelope> envelope = unwrap(record, buffer)) {
    parts.push_back({"form", std::string(record.substr(0, 3)), Part::Role::decoded, true});
    parts.push_back({"block", std::string(envelope->block), Part::Role::decoded});
    parts.push_back({"payload", std::string(envelope->payload), Part::Role::decoded});
    lay_out_block(envelope->form, envelope->block, parts);
  } else if (const Result<Bytes> decoded = base64::decode(record.substr(kPrefixSize), buffer)) {
    parts.push_back({"decoded", std::string(*decoded), Part::Role::decoded});
  }
}

using Span = std::span<const std::string>;

constexpr std::string_view kForms[] = {"rs1", "rs2", "bare"};
const Field kForm{.name = "form", .type = Type::word, .words = kForms};

// `pieces` starts with the form, which here decides no more than the prefix.
std::string wrap_as(Span pieces, Bytes decoded) {
  return wrap(pieces[0] == "rs2" ? Form::rs2 : Form::rs1, decoded);
}

// The form, the payload, what `leftover` says is left of the block, and names and values in turn.
std::string join_headers(Span pieces, bool leftover) {
  if (pieces[0] == "bare") return pieces[1];
  std::string block;
  for (std::size_t i = leftover ? 3 : 2; i < pieces.size(); i += 2) {
    if (pieces[0] == "rs2") {
      block.append(u32(pieces[i].size()))
          .append(pieces[i])
          .append(u32(pieces[i + 1].size()))
          .append(pieces[i + 1]);
    } else {
      block.append(pieces[i]).append(": ").append(pieces[i + 1]).append("\n");
    }
  }
  if (leftover) block += pieces[2];
  return wrap_as(pieces, u32(block.size()).append(block).append(pieces[1]));
}

// As names and values where that can give the block back, and otherwise line by line.
Pieces envelope_pieces(const Envelope& envelope) {
  Pieces pieces{{{kForm, kPayload}, header_group()},
                {std::string(name_of(envelope.form)), std::string(envelope.payload)}};
  pieces.opaque = true;
  Bytes rest = envelope.block;
  const std::vector<Bytes> raw = get_raw_entries(envelope.form, rest);
  if (const auto entries = read_entries(envelope)) {
    if (const RuleId rule = first_irregularity(*entries); !rule.empty())
      pieces.flaw = describe_irregularity(rule);
  } else {
    pieces.flaw = Error{rest.empty() ? Cause::name_not_utf8 : Cause::pair_incomplete}.description();
  }
  const auto is_odd = [](Bytes line) {
    return !line.ends_with('\n') || line.find(':') != line.find(": ") || !line.contains(':');
  };
  if (envelope.form == Form::rs1 && std::ranges::any_of(raw, is_odd)) {
    pieces.shape.group = {"lines", {{.name = "line", .plain = "name: value\n"}}};
    pieces.values.insert(pieces.values.end(), raw.begin(), raw.end());
    pieces.join = [](Span all) {
      return wrap(Form::rs1,
                  sized(std::accumulate(all.begin() + 2, all.end(), std::string())) + all[1]);
    };
    return pieces;
  }
  if (!rest.empty()) {
    pieces.shape.fields.push_back({.name = "leftover", .plain = ""});
    pieces.values.emplace_back(rest);
  }
  for (Bytes entry : raw) {
    const std::size_t colon = entry.find(':');
    const Header header =
        envelope.form == Form::rs2
            ? *get_pair(entry)
            : Header{entry.substr(0, colon), entry.substr(colon + 2, entry.size() - colon - 3)};
    pieces.values.emplace_back(header.name);
    pieces.values.emplace_back(header.value);
  }
  pieces.join = [leftover = !rest.empty()](Span all) { return join_headers(all, leftover); };
  return pieces;
}

// The base64 before the damage is a row, for whose absence a bare block size stands in.
Pieces damaged_pieces(Bytes record, const Error& error) {
  const Form form = announced_form(record);
  const std::size_t last_group = (std::max<std::size_t>(record.size(), 5) - 1) / 4 * 4;
  const std::size_t at = kPrefixSize + error.offset;
  const std::size_t cut = std::min(at / 4 * 4, last_group);
  const bool stray = error.cause == Cause::base64_character;
  Bytes rest = record.substr(stray ? at : record.size());
  const Bytes character = stray ? get_character(rest).bytes : Bytes();
  const auto join = [form](Span all) {
    return (all.size() > 3 ? all[3] : wrap(form, u32(0) + "aa")) + all[0] + all[1] + all[2];
  };
  return {{{{""}, {.name = stray ? "stray character" : "", .plain = ""}, {""}}, {"", {{""}}}},
          {std::string(record.substr(cut, record.size() - rest.size() - character.size() - cut)),
           std::string(character), std::string(rest), std::string(record.substr(0, cut))},
          join,
          error.description()};
}

Pieces take_record_apart(Bytes record) {
  const Form form = announced_form(record);
  if (form == Form::bare) {
    return {{{kForm, kPayload}}, {"bare", std::string(record)}, [](Span all) {
              return join_headers(all, false);
            }};
  }
  Buffer buffer;
  const Result<Envelope> envelope = unwrap(record, buffer);
  if (envelope) return envelope_pieces(*envelope);
  const Result<Bytes> decoded = base64::decode(record.substr(kPrefixSize), buffer);
  if (!decoded) return damaged_pieces(record, decoded.error());
  const std::string_view flaw = envelope.error().description();
  if (decoded->size() < kU32Size) {
    return {{{kForm, {""}}},
            {std::string(name_of(form)), std::string(*decoded)},
            [](Span all) { return wrap_as(all, all[1]); },
            flaw,
            true};
  }
  const std::uint64_t size = from_big_endian(decoded->substr(0, kU32Size));
  // Just past the end, it is by how much that matters.
  const Bytes rest = decoded->substr(kU32Size);
  const bool is_excess = size - rest.size() <= 1000;
  const auto join = [is_excess](Span all) {
    return wrap_as(all, u32(parse_number<std::uint32_t>(all[1]).value_or(0) +
                            (is_excess ? all[2].size() : 0)) +
                            all[2]);
  };
  return {
      {{kForm,
        {.name = is_excess ? "excess block size" : "block size", .type = Type::u64, .plain = "0"},
        {""}}},
      {std::string(name_of(form)), std::to_string(size - (is_excess ? rest.size() : 0)),
       std::string(rest)},
      join,
      flaw,
      true};
}

}  // namespace

const Encoding kRecordEncoding{lay_out_record, take_record_apart};

std::string u32(std::size_t number) {
  std::string bytes(kU32Size, '\0');
  put_u32(static_cast<std::uint32_t>(number), bytes.data());
  return bytes;
}

std::string sized(Bytes bytes) { return u32(bytes.size()).append(bytes); }

std::string wrap(Form form, Bytes decoded) {
  std::string record(prefix_of(form));
  record.resize(kPrefixSize + base64::encoded_size(decoded.size()));
  base64::encode(decoded, record.data() + kPrefixSize);
  return record;
}

}  // namespace wirecheck::rs
