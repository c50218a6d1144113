#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "cases/vector.h"
#include "core/judge.h"
#include "core/protocol.h"
#include "core/spec.h"
#include "formats/registry.h"
#include "support/escape.h"
#include "support/hex.h"
#include "support/split.h"
#include "support/user_error.h"

#include <nlohmann/json.hpp>

namespace wirecheck {
namespace {

// Not the ordered kind, in which finding a key takes linear time.
using Parsed = nlohmann::json;
using Names = std::vector<std::string_view>;

// What is wrong, and the key whose line should be named.
struct Flaw {
  std::string key;
  std::string cause;
};

// A JSON value, and where in the file it and its keys are.
struct Located {
  Parsed json;
  std::size_t offset = 0;
  std::map<std::string, std::size_t> key_offsets;

  std::size_t offset_of(const std::string& key) const {
    return key_offsets.contains(key) ? key_offsets.at(key) : offset;
  }
};

void expect_keys(const Parsed& json, const std::string& what, const Names& required,
                 const Names& optional = {}) {
  if (!json.is_object()) throw Flaw{what, what + " must be an object"};
  for (const auto& item : json.items()) {
    if (std::ranges::contains(required, item.key()) || std::ranges::contains(optional, item.key()))
      continue;
    throw Flaw{item.key(), fmt::format("{} has the unknown field {}", what, quote(item.key()))};
  }
  for (const std::string_view key : required) {
    if (!json.contains(key)) throw Flaw{what, fmt::format("{} lacks the field \"{}\"", what, key)};
  }
}

const std::string& string_in(const Parsed& json, std::string_view key) {
  if (!json.is_string()) throw Flaw{std::string(key), fmt::format("{} must be a string", key)};
  return json.get_ref<const std::string&>();
}

// An optional field that is absent reads as an empty list.
const Parsed& list_at(const Parsed& object, const char* key) {
  static const Parsed empty = Parsed::array();
  const Parsed& list = object.contains(key) ? object[key] : empty;
  if (!list.is_array()) throw Flaw{key, fmt::format("{} must be a list", key)};
  return list;
}

std::string read_value(const Parsed& json, const Field& field, std::string_view key) {
  if (field.optional && json.is_null()) return "";
  if (field.is_token()) return string_in(json, key);
  if (std::optional<std::string> bytes = from_hex(string_in(json, key))) return std::move(*bytes);
  throw Flaw{std::string(key),
             fmt::format("{} must be hex, not {}", key, quote(string_in(json, key), 40))};
}

Values read_values(const Parsed& json, const std::string& what, const Shape& shape) {
  const std::string group(shape.group.name);
  Names names;
  for (const Field& field : shape.fields) names.push_back(field.name);
  if (!group.empty()) names.push_back(group);
  expect_keys(json, what, names);
  Values values;
  for (const Field& field : shape.fields)
    values.push_back(read_value(json[field.name], field, field.name));
  for (const Parsed& row : list_at(json, group.c_str())) {
    if (!row.is_array() || row.size() != shape.row_size()) {
      throw Flaw{what, fmt::format("each of the {} must be a list of {}", group, shape.row_size())};
    }
    for (const Parsed& value : row)
      values.push_back(read_value(value, shape.field_at(values.size()), group));
  }
  return values;
}

Request read_request(const Parsed& json) {
  const std::string& name = string_in(json["operation"], "operation");
  Request request{find_operation(name)};
  if (request.operation == nullptr) throw Flaw{"operation", "unknown operation " + quote(name)};
  request.arguments = read_values(json["input"], "input", request.operation->arguments);
  if (const auto flaw = find_flaw(request)) throw Flaw{"input", *flaw};
  if (line_size_bound(request) > kMaxLargeRequestSize) {
    throw Flaw{"input", "the request would be over the protocol's limit of 64 MiB"};
  }
  return request;
}

// An answer must be one that the judge gives exactly the tolerances stated.
Reply read_answer(const Parsed& json, const std::string& what, const Request& request,
                  const std::vector<std::string>& tolerances) {
  const Operation& operation = *request.operation;
  if (json.is_string() && json != "reject") {
    throw Flaw{what, what + " must be an object or \"reject\""};
  }
  Reply reply{json.is_string() ? Status::reject : Status::ok};
  if (!json.is_string()) reply.fields = read_values(json, what, operation.results);
  const Verdict verdict = judge(request, reply);
  if (verdict.failed()) {
    throw Flaw{what,
               fmt::format("{} breaks {}; the reference answers {}", what, verdict.broken_rule,
                           quote(reply_text(operation, request.reference_answer())))};
  }
  const Names needed(verdict.tolerances.begin(), verdict.tolerances.end());
  if (!std::ranges::is_permutation(needed, Names(tolerances.begin(), tolerances.end()))) {
    throw Flaw{what, fmt::format("{} needs exactly these tolerances: [{}]", what,
                                 fmt::join(needed, ", "))};
  }
  return reply;
}

Vector read_vector(const Parsed& json) {
  expect_keys(json, "the vector", {"id", "rule", "catches", "operation", "input", "expect"},
              {"tolerated", "after", "binary"});
  Vector vector{string_in(json["id"], "id"), string_in(json["rule"], "rule"),
                string_in(json["catches"], "catches")};
  if (find_rule(vector.rule) == nullptr) throw Flaw{"rule", "unknown rule " + quote(vector.rule)};
  if (vector.id.empty() || vector.id.size() > 200 ||
      vector.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-/") != Bytes::npos) {
    throw Flaw{"id",
               "an id has 1 to 200 of a-z, 0-9, '.', '-' and '/', unlike " + quote(vector.id)};
  }
  for (const Parsed& earlier : list_at(json, "after")) {
    expect_keys(earlier, "after", {"operation", "input"});
    vector.after.push_back(read_request(earlier));
  }
  vector.request = read_request(json);
  if (json.contains("binary") && json["binary"] != is_binary(vector.request))
    throw Flaw{"binary", fmt::format("binary must be {}", is_binary(vector.request))};
  vector.expect = read_answer(json["expect"], "expect", vector.request, {});
  for (const Parsed& entry : list_at(json, "tolerated")) {
    expect_keys(entry, "tolerated", {"tolerances", "answer"});
    ToleratedAnswer& tolerated = vector.tolerated.emplace_back();
    for (const Parsed& name : list_at(entry, "tolerances")) {
      tolerated.tolerances.push_back(string_in(name, "tolerances"));
    }
    tolerated.answer = read_answer(entry["answer"], "answer", vector.request, tolerated.tolerances);
  }
  return vector;
}

class FileParser {
 public:
  FileParser(std::string_view name, std::string_view text)
      : name_(name), text_(text), stream_(std::string(text)) {}

  void parse_into(VectorSet& vectors) {
    try {
      file_.json =
          Parsed::parse(stream_, [this](int depth, Parsed::parse_event_t event, Parsed& json) {
            return note(depth, event, json);
          });
    } catch (const Parsed::exception& error) {
      const std::string_view what = error.what();
      fail(position(), printable(what.substr(what.find(']') + 2, 300)));
    }
    within(file_, [&] { check_envelope(); });
    for (const Located& entry : entries_) {
      within(entry, [&] {
        if (vectors.add(read_vector(entry.json))) return;
        throw Flaw{"id", string_in(entry.json["id"], "id") + " is the id of another vector"};
      });
    }
  }

 private:
  // Records positions, which the parsed values lack, and takes each vector out of the document.
  bool note(int depth, Parsed::parse_event_t event, Parsed& json) {
    using Event = Parsed::parse_event_t;
    constexpr int kVectorDepth = 2;
    if (depth > 16) fail(position(), "the JSON is nested too deeply for a vector file");
    if (depth == kVectorDepth && event == Event::object_start) entries_.push_back({{}, position()});
    if (event == Event::key && (depth < kVectorDepth || !entries_.empty())) {
      Located& owner = depth < kVectorDepth ? file_ : entries_.back();
      const bool repeated = owner.key_offsets.contains(json);
      if (repeated && depth == 1) fail(position(), quote(json.get<std::string>()) + " is repeated");
      owner.key_offsets[json] = position();
    }
    if (depth != kVectorDepth || event != Event::object_end) return true;
    entries_.back().json = std::move(json);
    return false;
  }

  void check_envelope() const {
    const Parsed& json = file_.json;
    if (json.contains("format") && json["format"] != 1) {
      throw Flaw{"format", "this release reads format 1 only, written as a number"};
    }
    expect_keys(json, "the file", {"format", "vectors"}, {"$schema"});
    if (!list_at(json, "vectors").empty()) throw Flaw{"vectors", "each vector must be an object"};
  }

  void within(const Located& place, const auto& read) const {
    try {
      read();
    } catch (const Flaw& flaw) {
      fail(place.offset_of(flaw.key), flaw.cause);
    }
  }

  std::size_t position() { return stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in); }

  [[noreturn]] void fail(std::size_t offset, const std::string& cause) const {
    const auto line = 1 + std::ranges::count(text_.substr(0, offset), '\n');
    throw UserError(fmt::format("{}:{}: {}", printable(name_), line, cause));
  }

  std::string_view name_;
  std::string_view text_;
  std::istringstream stream_;
  Located file_;
  std::vector<Located> entries_;
};

}  // namespace

bool VectorSet::add(Vector vector) {
  const auto [place, is_new] = indexes_.try_emplace(vector.id, vectors_.size());
  if (is_new) {
    vectors_.push_back(std::move(vector));
    return true;
  }
  const Vector& first = vectors_[place->second];
  return first.request == vector.request && first.after == vector.after;
}

void parse_vectors(std::string_view file_name, std::string_view text, VectorSet& vectors) {
  FileParser(file_name, text).parse_into(vectors);
}

}  // namespace wirecheck
