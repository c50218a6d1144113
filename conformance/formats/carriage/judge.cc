#include <algorithm>
#include <deque>
#include <map>

#include "formats/carriage/carriage.h"
#include "support/lists.h"
#include "support/split.h"
#include "wirecheck/stream_file.h"

namespace wirecheck::carriage {
namespace {

bool may_differ(Row right, Row given, std::size_t column, Delivery::Freedom freedom,
                Verdict& verdict) {
  const bool is_payload = column + 1 == right.size();
  if (is_payload && rs::open(right[column]).payload == given[column]) {
    tolerate("with-envelope", verdict);
  } else if (!is_payload && given[column].empty()) {
    tolerate("hidden-field", verdict);
  } else {
    return freedom != nullptr && freedom(right, column, given[column], verdict);
  }
  return true;
}

}  // namespace

Field optional_number(std::string_view name, std::optional<std::string> plain, std::uint64_t most) {
  return {
      .name = name, .type = Type::u64, .optional = true, .plain = std::move(plain), .most = most};
}

std::vector<Row> rows_of(Row values, std::size_t row_size) {
  std::vector<Row> rows;
  rows.reserve(values.size() / row_size);
  for (; !values.empty(); values = values.subspan(row_size)) rows.push_back(values.first(row_size));
  return rows;
}

std::uint64_t number_in(Bytes value) { return parse_number<std::uint64_t>(value).value_or(0); }

void tolerate(ToleranceId tolerance, Verdict& verdict) { add_once(verdict.tolerances, tolerance); }

bool is_producers_key(Bytes key) {
  return !key.starts_with("SEA_STREAMER_") && !key.starts_with("ruststream-");
}

std::optional<std::string> sealed(rs::Medium medium, Bytes payload) {
  std::string record = *rs::seal(medium, {}, payload);
  return record == payload ? std::nullopt : std::optional(std::move(record));
}

Delivery::Delivery(const std::vector<Row>& due, const std::vector<Row>& given, Freedom freedom) {
  std::map<Bytes, std::deque<std::size_t>> waiting;
  for (std::size_t i = 0; i < due.size(); ++i) waiting[due[i][0]].push_back(i);
  if (waiting.contains(stream_file::kCrateKey) &&
      std::ranges::none_of(given, [](Row row) { return row[0] == stream_file::kCrateKey; })) {
    waiting.erase(stream_file::kCrateKey);
    tolerate("own-record", verdict);
  }

  std::vector<std::pair<std::size_t, Values>> pairs;
  for (std::size_t i = 0; i < given.size(); ++i) {
    std::deque<std::size_t>& queue = waiting[given[i][0]];
    if (queue.empty()) {
      extra.push_back(i);
      continue;
    }
    const Row right = due[queue.front()];
    if (!pairs.empty() && queue.front() < pairs.back().first) tolerate("keys-apart", verdict);
    Values& row = pairs.emplace_back(queue.front(), Values(right.begin(), right.end())).second;
    for (std::size_t column = 1; column < row.size(); ++column) {
      if (row[column] == given[i][column]) continue;
      if (may_differ(right, given[i], column, freedom, verdict)) {
        row[column] = given[i][column];
      } else if (!mismatch) {
        mismatch = {queue.front(), column};
      }
    }
    queue.pop_front();
  }
  for (const auto& [key, queue] : waiting)
    missing.insert(missing.end(), queue.begin(), queue.end());
  std::ranges::sort(missing);
  for (const std::size_t i : missing) pairs.emplace_back(i, Values(due[i].begin(), due[i].end()));
  if (!missing.empty()) std::ranges::sort(pairs);
  for (auto& [index, row] : pairs) std::ranges::move(row, std::back_inserter(nearest));
}

}  // namespace wirecheck::carriage
