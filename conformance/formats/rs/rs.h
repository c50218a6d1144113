// What the files of this folder contribute to the rows in operations.cc.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/encoding.h"
#include "core/operation.h"
#include "wirecheck/rs_layout.h"

namespace wirecheck::rs {

// The arguments of rs.seal, by name.
struct SealArguments {
  explicit SealArguments(const Values& arguments)
      : medium(arguments[0] == "pipe" ? Medium::pipe : Medium::file),
        payload(arguments[1]),
        pairs(std::span(arguments).subspan(2)) {}

  Medium medium;
  Bytes payload;
  // Names and values in turn.
  std::span<const std::string> pairs;
};

constexpr std::string_view name_of(Form form) {
  return form == Form::bare ? "bare" : form == Form::rs1 ? "rs1" : "rs2";
}

inline const Field kPayload{.name = "payload", .bulk = true};
const Group& header_group();
Reply answer_seal(const Values& arguments);

// judge_seal.cc and judge_open.cc
RuleId subject_of_seal(const Values& arguments);
RuleId subject_of_open(const Values& arguments);
RuleId subject_of_deliver(const Values& arguments);
Verdict compare_seal(const Values& arguments, const Reply& expected, const Reply& actual);
Verdict compare_open(const Values& arguments, const Reply& expected, const Reply& actual);
Verdict compare_deliver(const Values& arguments, const Reply& expected, const Reply& actual);

// meaning.cc
Values meaning_of_sealed(const Values& arguments, const Values& results);

// generate.cc
Values generate_seal(Choices& choices);
Values generate_open(Choices& choices);
Values generate_deliver(Choices& choices);

// workloads.cc
std::vector<Workload> seal_workloads();
// `before` is the arguments in front of the record.
std::vector<Workload> open_workloads(const Values& before);

// record.cc, whose builders check nothing, so that they can make what seal never would.
extern const Encoding kRecordEncoding;
std::string u32(std::size_t number);
std::string sized(Bytes bytes);
std::string wrap(Form form, Bytes decoded);

}  // namespace wirecheck::rs
