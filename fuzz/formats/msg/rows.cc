#include "cases/fields.h"
#include "formats/msg/model.h"

namespace wirecheck::model {
namespace {

void add_encode_seed(const Request& request, Seeds& seeds) {
  Request entry{find_operation("relay.encode"), {"a", "", "1", "1", "", "", "", "", ""}};
  std::ranges::copy_backward(request.arguments, entry.arguments.end());
  if (const auto input = input_for(entry)) seeds.emplace_back("msg_encode", *input);
}

Reply answer_write(const Values& values) { return {Status::ok, {frames(values)}}; }

Reply answer_validate(const Values& values) {
  const msg::Message message{0, 0, values[0], values[1], values[2], values[3], values[4]};
  return {model::validate(message) ? Status::reject : Status::ok};
}

// The codec must refuse for the same reason, under every set of accepted spellings.
template <msg::Unit unit>
constexpr Row reader(std::string_view operation, RuleId rule) {
  return {operation, rule,
          [](const Values& values) {
            Result<Values> results = read(unit, values[0], msg::kCanonical);
            return results ? Reply{Status::ok, *std::move(results)} : Reply{Status::reject};
          },
          [](const Request& request, Seeds& seeds) {
            seeds.emplace_back("msg_decode", request.arguments[0]);
          },
          [](const Values& values) {
            for (msg::Spellings accepted = 0; accepted <= msg::kAnySpelling; ++accepted) {
              const Result<Values> due = read(unit, values[0], accepted);
              const Result<Values> actual = msg::read_unit(unit, values[0], accepted);
              if (due ? !actual || *actual != *due : actual || actual.error() != due.error())
                return false;
            }
            return true;
          }};
}

}  // namespace

std::span<const Row> msg_rows() {
  static constexpr Row kRows[] = {
      {"msg.frame", "msg.frame.layout", answer_write},
      reader<msg::Unit::frame>("msg.unframe", "msg.unframe.split"),
      {"msg.encode", "msg.encode.fields", answer_write, add_encode_seed},
      reader<msg::Unit::message>("msg.decode", "msg.decode.fields"),
      {"msg.validate", "msg.validate.accept", answer_validate, add_encode_seed},
      {"relay.encode", "relay.encode.layout", answer_write, add_encode_seed},
      reader<msg::Unit::entry>("relay.decode", "relay.decode.fields")};
  return kRows;
}

}  // namespace wirecheck::model
