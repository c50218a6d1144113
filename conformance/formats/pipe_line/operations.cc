#include "formats/pipe_line/pipe_line.h"

namespace wirecheck::pipe_line {
namespace {

constexpr std::string_view kVocabulary[] = {"[k] x", kBroadcastKey};

Values messages(std::size_t count, std::size_t size) {
  Values values;
  for (std::size_t i = 0; i < count; ++i)
    values.insert(values.end(), {"key-" + std::to_string(100'000 + i), "", std::string(size, 'p')});
  return values;
}

}  // namespace

std::vector<Operation> operations() {
  using carriage::optional_number;
  const Shape lines{{{"bytes", Type::bytes, &kLinesEncoding}}};
  const Group read{"messages",
                   {{"key"},
                    optional_number("sequence"),
                    optional_number("shard"),
                    {.name = "seconds", .type = Type::i64, .optional = true},
                    optional_number("nanoseconds"),
                    carriage::kPayload}};
  const Group to_write{"messages",
                       {carriage::kKeyToWrite,
                        optional_number("seconds", "", carriage::kLastSecond), carriage::kPayload}};
  return {
      {.name = "line.read",
       .arguments = lines,
       .results = {{}, read},
       .answer = answer_read,
       .subject = subject_of_read,
       .compare = compare_read,
       .generate = generate_read,
       .share = 14,
       .workloads = carriage::workloads([](std::size_t count, std::size_t size) {
         return answer_write(messages(count, size)).fields;
       }),
       .meaning = meaning_of_read,
       .nearest = nearest_read,
       .forms = {{"[2023-11-14T22:13:20 | keya | 1 | 1] payloada\n"}},
       .vocabulary = kVocabulary,
       .cargo = "rs"},
      {.name = "line.write",
       .arguments = {{}, to_write},
       .results = lines,
       .answer = answer_write,
       .subject = subject_of_write,
       .compare = compare_write,
       .generate = generate_write,
       .share = 4,
       .workloads = carriage::workloads(messages),
       .reader = "line.read",
       .meaning = meaning_of_written,
       .nearest = nearest_write,
       .vocabulary = kVocabulary,
       .cargo = "rs"},
  };
}

}  // namespace wirecheck::pipe_line
