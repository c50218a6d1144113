// The codec answers every request as the model does, on each simdutf kernel that the CPU has.
//
// The input is an operation's name, a space, and the arguments.
#include "harness/model.h"

#include "cases/fields.h"
#include "harness/harness.h"
#include "wirecheck/text.h"

namespace wirecheck::fuzzing {

void check_input(Bytes input) {
  const Operation* const operation = get_operation(input);
  if (operation == nullptr) return;
  Request request = request_from(*operation, input);
  for (std::size_t i = 0; i < request.arguments.size(); ++i) {
    std::string& value = request.arguments[i];
    if (operation->arguments.field_at(i).type == Type::text) value = repair_utf8(value);
  }
  const Trying trying(request);
  const model::Row& row = model::row_for(*operation);
  const Reply expected = row.answer(request.arguments);
  FUZZ_CHECK(model::holds_on_each_kernel([&] {
    const Reply actual = request.reference_answer();
    return actual.status == expected.status && actual.fields == expected.fields;
  }));
  FUZZ_CHECK(row.agrees == nullptr || row.agrees(request.arguments));
}

}  // namespace wirecheck::fuzzing
