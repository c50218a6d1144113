// What the two carriers have in common: messages as rows, each a key, some numbers and a payload.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/operation.h"
#include "wirecheck/rs.h"

namespace wirecheck::carriage {

using Row = std::span<const std::string>;

// What the reference takes where it may choose a time.
inline constexpr std::uint64_t kOwnSeconds = 1'700'000'000;
inline constexpr std::uint64_t kLastSecond = 253'402'300'799;

inline const Field kKeyToWrite{.name = "key", .type = Type::text, .most = 300};
inline const Field kPayload{.name = "payload", .bulk = true};
Field optional_number(std::string_view name, std::optional<std::string> plain = std::nullopt,
                      std::uint64_t most = UINT64_MAX);

// judge.cc

std::vector<Row> rows_of(Row values, std::size_t row_size);
// 0 for an absent one.
std::uint64_t number_in(Bytes value);
void tolerate(ToleranceId tolerance, Verdict& verdict);

// Whether a producer could be given this key.
bool is_producers_key(Bytes key);
// The record that a publisher would make of the payload, if that is another.
std::optional<std::string> sealed(rs::Medium medium, Bytes payload);

// The messages that a reader gave, beside those that it should have, paired key by key.
struct Delivery {
  // Returns whether `actual` may replace `expected[column]`, and adds any tolerance that it needs.
  using Freedom = bool (*)(Row expected, std::size_t column, Bytes actual, Verdict& verdict);
  Delivery(const std::vector<Row>& due, const std::vector<Row>& given, Freedom freedom = nullptr);

  struct Mismatch {
    std::size_t row, column;
  };
  bool is_exact() const { return !mismatch && missing.empty() && extra.empty(); }

  // With only the tolerances that the pairs need.
  Verdict verdict;
  std::optional<Mismatch> mismatch;
  // Indexes into `due`, and into `given`.
  std::vector<std::size_t> missing, extra;
  // The right rows, with what the reader was free to give otherwise, in its order if it may be.
  Values nearest;
};

// generate.cc

// Mostly from a few, so that they recur.
std::string any_key(Choices& choices);
// One that may be no stream key.
std::string odd_key(Choices& choices);
// From 1970 to the year 9999.
std::uint64_t any_seconds(Choices& choices);
// Mostly a few, and now and then hundreds.
std::size_t any_count(Choices& choices);

// Calls `arguments` with the number of messages and the size of each payload.
std::vector<Workload> workloads(const std::function<Values(std::size_t, std::size_t)>& arguments);

}  // namespace wirecheck::carriage
