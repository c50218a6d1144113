#include <algorithm>
#include <array>
#include <map>

#include "formats/stream_file/anatomy.h"
#include "support/split.h"
#include "wirecheck/stream_key.h"

namespace wirecheck::stream_file {
namespace {

using carriage::Delivery;
using carriage::Row;

std::vector<Row> messages_in(const Values& results) {
  return carriage::rows_of(Row(results).subspan(1), kColumns);
}

// Returns `file` with its header's padding as a writer leaves it, in `storage` if that differs. The
// spec ignores the padding, whereas Reader takes a record in it as a sign of deleted bytes.
Bytes normalize_padding(Bytes file, std::string& storage) {
  if (file.size() < kHeaderSize) return file;
  // The magic bytes, the name with its size, the time and the interval.
  const std::size_t begin = kMagic.size() + 1 + static_cast<std::uint8_t>(file[kMagic.size()]) + 12;
  if (begin >= kHeaderSize) return file;
  const std::string padding = std::string(kHeaderSize - 1 - begin, '\0') + '\r';
  if (file.substr(begin).starts_with(padding)) return file;
  return storage.assign(file).replace(begin, padding.size(), padding);
}

// Up to the end marker or the first damage.
struct Reading {
  explicit Reading(Bytes file) {
    std::string storage;
    MemorySource source(normalize_padding(file, storage));
    Reader reader(source);
    while (const std::optional<Result<Record>> item = reader.next()) {
      if (!*item || !(*item)->flaws.empty()) {
        damage = *item ? (*item)->flaws[0] : item->error();
        results[0] = "damaged";
      }
      if (damage || (*item)->is_end_marker()) return;
      if ((*item)->key != kInternalKey) add_row(**item, results);
    }
  }

  Values results = {"whole"};
  std::optional<Error> damage;
};

bool has_sound_identity(const Record& record) {
  return is_stream_key(record.key) && record.time_ms <= kLastTime;
}

// What a reader gives that does not look at the framing, and whether that one notices nothing.
struct LenientReading {
  explicit LenientReading(const Anatomy& file) : torn(file.torn) {
    for (const Anatomy::Entry& entry : file.entries) {
      notices =
          !has_sound_identity(entry.record) || checksum(entry.record.payload) != entry.checksum;
      if (notices || entry.record.is_end_marker()) {
        torn = false;
        return;
      }
      if (entry.record.key != kInternalKey) add_row(entry.record, results);
    }
  }

  Values results = {"whole"};
  bool torn, notices = false;
};

// Whether the file has each of the rows as a sound record, behind those that are `due`. A damaged
// beacon can hide some from the body, so the file's own bytes count too.
bool has_records(Bytes file, const Anatomy& anatomy, std::size_t due,
                 const std::vector<Row>& rows) {
  std::size_t start = 0;
  for (const Anatomy::Entry& entry : anatomy.entries) {
    if (due == 0) break;
    due -= entry.record.key == kInternalKey ? 0 : 1;
    start = entry.end;
  }
  std::map<Bytes, std::array<std::size_t, 2>> next_of_key;
  return std::ranges::all_of(rows, [&](Row row) {
    const Record record = record_in(row);
    std::string bytes = body_of(record);
    bytes.pop_back();
    if (std::ranges::contains(row.subspan(kSequence, 3), ""))
      bytes.erase(0, 25 + record.key.size());
    auto& next =
        next_of_key.try_emplace(row[kKey], std::array{start, start + kHeaderSize}).first->second;
    bool found = false;
    for (std::size_t i = 0; const Bytes place : {Bytes(anatomy.body), file}) {
      if (const std::size_t at = place.find(bytes, next[i]); at != Bytes::npos) {
        next[i] = at + 1;
        found = true;
      }
      ++i;
    }
    return found && has_sound_identity(record) && record.key != kInternalKey;
  });
}

RuleId rule_of_damage(const Error& damage) {
  const Bytes rule = damage.rule();
  const bool framing =
      rule == "file.beacon" || rule == "file.remaining" || damage.cause == Cause::record_terminator;
  return framing ? RuleId("file.framing") : rule_of(damage);
}

// For a sound record that did not arrive as it is.
RuleId blame(const Anatomy& file, const Delivery& delivery) {
  std::size_t row = delivery.missing.empty() ? SIZE_MAX : delivery.missing[0];
  if (delivery.mismatch) row = std::min(row, delivery.mismatch->row);
  for (const Anatomy::Entry& entry : file.entries) {
    if (entry.record.key == kInternalKey) return "file.end-marker";
    if (!file.beacons.empty() && file.beacons[0].at < entry.end) return "file.beacon";
    if (row-- == 0) break;
  }
  const bool identity =
      delivery.mismatch ? delivery.mismatch->column != kPayload : !delivery.extra.empty();
  return identity ? RuleId("file.identity") : RuleId("file.record");
}

// REQUIRES: the reader gave all that lies before the damage, and called the file whole.
Verdict judge_unnoticed(const Anatomy& file, const Error& damage, const Delivery& leniently,
                        const LenientReading& lenient) {
  const RuleId rule = rule_of_damage(damage);
  // Behind a broken beacon, each reader loses its way differently.
  const bool lost = std::ranges::any_of(file.beacons, [](const auto& one) { return !one.framed; });
  const bool bad_header = rule == "file.header" && !lenient.torn;
  if (bad_header || (!lost && lenient.notices))
    return {rule == "file.framing" ? RuleId("file.resume") : rule};
  if (!lost && !leniently.is_exact()) return {"file.resume"};
  Verdict verdict = leniently.verdict;
  const bool ends_soon = lenient.torn || lenient.notices || !leniently.is_exact();
  verdict.tolerances.push_back(ends_soon ? ToleranceId("torn-as-whole")
                                         : ToleranceId("framing-unchecked"));
  return verdict;
}

}  // namespace

Record record_in(Row row) {
  using carriage::number_in;
  return {0,
          row[kKey],
          number_in(row[kShard]),
          number_in(row[kSequence]),
          number_in(row[kTime]),
          row[kPayload]};
}

void add_row(const Record& record, Values& values) {
  values.push_back(record.key);
  for (const std::uint64_t number : {record.sequence, record.shard, record.time_ms})
    values.push_back(std::to_string(number));
  values.emplace_back(record.payload);
}

std::optional<Error> find_damage(Bytes file) { return Reading(file).damage; }

Reply answer_read(const Values& arguments) { return {Status::ok, Reading(arguments[0]).results}; }

RuleId subject_of_read(const Values& arguments) {
  if (const std::optional<Error> damage = find_damage(arguments[0])) return rule_of_damage(*damage);
  return Anatomy(arguments[0]).beacons.empty() ? RuleId("file.record") : RuleId("file.beacon");
}

Verdict compare_read(const Values& arguments, const Reply& expected, const Reply& actual) {
  const Values results = actual.status == Status::ok ? actual.fields : Values{"damaged"};
  const std::string& state = results[0];
  if (!state.empty() && state != "whole" && state != "damaged")
    return {"protocol.reply", Harm::deviation};
  const std::vector<Row> due = messages_in(expected.fields), given = messages_in(results);
  const Anatomy file(arguments[0]);
  const Delivery delivery(due, given);
  if (expected.fields[0] == "damaged" && given.empty() && !delivery.missing.empty())
    return {"file.resume"};
  if (delivery.mismatch || !delivery.missing.empty()) return {blame(file, delivery)};

  Verdict verdict = delivery.verdict;
  if (const std::optional<Error> damage = find_damage(arguments[0])) {
    const LenientReading lenient(file);
    const Delivery leniently(messages_in(lenient.results), given);
    std::vector<Row> extra;
    extra.reserve(delivery.extra.size());
    for (const std::size_t i : delivery.extra) extra.push_back(given[i]);
    if (!leniently.is_exact() && !has_records(arguments[0], file, due.size(), extra))
      return {damage->rule() == "file.torn-tail" ? RuleId("file.resume") : rule_of(*damage)};
    if (leniently.is_exact() && !extra.empty()) verdict = leniently.verdict;
    if (state == "whole") return judge_unnoticed(file, *damage, leniently, lenient);
  } else if (!delivery.extra.empty() || state == "damaged") {
    return {blame(file, delivery), delivery.extra.empty() ? Harm::deviation : Harm::lost_data};
  }
  if (state.empty()) carriage::tolerate("hidden-field", verdict);
  return verdict;
}

Values nearest_read(const Values& arguments, const Values& actual) {
  const Values right = Reading(arguments[0]).results;
  Values nearest = Delivery(messages_in(right), messages_in(actual)).nearest;
  nearest.insert(nearest.begin(), actual[0].empty() ? "" : right[0]);
  return nearest;
}

}  // namespace wirecheck::stream_file
