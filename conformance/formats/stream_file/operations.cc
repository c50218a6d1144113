#include "formats/stream_file/stream_file.h"

namespace wirecheck::stream_file {
namespace {

constexpr std::string_view kStates[] = {"whole", "damaged"};
constexpr std::string_view kEnds[] = {"open", "ended"};
constexpr std::string_view kVocabulary[] = {kEndOfStream, kInternalKey, kCrateKey};

Values file_of(std::size_t count, std::size_t size) {
  Values values = {"4096", "open"};
  for (std::size_t i = 0; i < count; ++i)
    values.insert(values.end(),
                  {"key-" + std::to_string(100'000 + i), "", "0", "", std::string(size, 'p')});
  return values;
}

}  // namespace

std::vector<Operation> operations() {
  using carriage::optional_number;
  const Shape file{{{.name = "bytes", .encoding = &kFileEncoding, .never_text = true}}};
  const Shape read{{{.name = "state", .type = Type::word, .words = kStates, .optional = true}},
                   {"messages",
                    {{"key"},
                     optional_number("sequence"),
                     optional_number("shard"),
                     optional_number("time"),
                     carriage::kPayload}}};
  const Shape to_write{{{.name = "interval",
                         .type = Type::u64,
                         .plain = "1048576",
                         .least = kHeaderSize,
                         .most = UINT32_MAX},
                        {.name = "end", .type = Type::word, .words = kEnds}},
                       {"messages",
                        {carriage::kKeyToWrite,
                         optional_number("sequence", ""),
                         {.name = "shard", .type = Type::u64, .plain = "0"},
                         optional_number("time", "", kLastTime),
                         carriage::kPayload}}};
  // Beacons cut its long payloads, and have markers.
  const Values plain = {"1024", "open", "keya", "", "0", "", "payloada"};
  return {
      {.name = "file.read",
       .arguments = file,
       .results = read,
       .answer = answer_read,
       .subject = subject_of_read,
       .compare = compare_read,
       .generate = generate_read,
       .share = 10,
       .workloads = carriage::workloads([](std::size_t count, std::size_t size) {
         return answer_write(file_of(count, size)).fields;
       }),
       .nearest = nearest_read,
       .forms = {answer_write(plain).fields},
       .large_cases = make_large_reads(),
       .vocabulary = kVocabulary,
       .cargo = "rs"},
      {.name = "file.write",
       .arguments = to_write,
       .results = file,
       .answer = answer_write,
       .subject = subject_of_write,
       .compare = compare_write,
       .generate = generate_write,
       .share = 7,
       .workloads = carriage::workloads(file_of),
       .reader = "file.read",
       .meaning = meaning_of_written,
       .nearest = nearest_write,
       .forms = {plain},
       .large_cases = make_large_writes(),
       .vocabulary = kVocabulary,
       .cargo = "rs"},
  };
}

}  // namespace wirecheck::stream_file
