#include "cases/fields.h"
#include "formats/rs/model.h"
#include "wirecheck/base64.h"
#include "wirecheck/rs_layout.h"

namespace wirecheck::model {
namespace {

void add_seal_seeds(const Request& request, Seeds& seeds) {
  if (const auto input = input_for(request)) seeds.emplace_back("rs_seal", *input);
  const std::string record = request.reference_answer().fields[0];
  seeds.emplace_back("pipe_line", "[2024-05-01T12:00:00 | k | 1] " + record + "\n[k] a\n");
}

void add_open_seeds(const Request& request, Seeds& seeds) {
  const Bytes record = request.arguments[0];
  seeds.emplace_back("rs_open", record);
  if (rs::announced_form(record) == rs::Form::bare) return;
  Buffer buffer;
  const Result<Bytes> decoded = base64::decode(record.substr(rs::kPrefixSize), buffer);
  if (decoded) seeds.emplace_back("rs_open", record[2] + std::string(*decoded));
}

bool is_bare_for_the_same_reason(const Values& arguments) {
  rs::Opened opened;
  rs::open(arguments[0], opened);
  const std::optional<Error> why = opened.why_bare;
  if (!why) return true;
  const Result<Values> expected = open_envelope(arguments[0]);
  return !expected && why->rule() == expected.error().rule() && holds_on_each_kernel([&] {
    rs::open(arguments[0], opened);
    return opened.why_bare == why;
  });
}

}  // namespace

std::span<const Row> rs_rows() {
  static constexpr Row kRows[] = {
      {"rs.seal", "rs.seal.layout",
       [](const Values& all) { return Reply{Status::ok, {seal(all)}}; }, add_seal_seeds},
      {"rs.open", "rs.open.payload",
       [](const Values& all) { return Reply{Status::ok, open(all[0])}; }, add_open_seeds,
       is_bare_for_the_same_reason},
      {"rs.deliver", "rs.deliver.sequence",
       [](const Values& all) { return Reply{Status::ok, deliver(all[0], all[1])}; }}};
  return kRows;
}

}  // namespace wirecheck::model
