// Files that have beacons at upstream's default interval.
#include "formats/stream_file/anatomy.h"

namespace wirecheck::stream_file {
namespace {

constexpr std::size_t kRecordOverhead = 32;
// With a key of one byte, the first record then ends exactly at the first beacon.
constexpr std::size_t kExactFitSize = kDefaultInterval - kHeaderSize - kRecordOverhead - 1;
constexpr std::size_t kCutPayloadSize = kDefaultInterval + 50'000;

void append_message(std::string key, std::size_t payload_size, Values& arguments) {
  std::string payload(payload_size, '\0');
  // A prime period makes any displacement by a power of two visible.
  for (std::size_t i = 0; i < payload_size; ++i) payload[i] = static_cast<char>('a' + (i % 23));
  arguments.insert(arguments.end(), {std::move(key), "", "0", "", std::move(payload)});
}

// Returns the `file.write` arguments for one record of `payload_size` bytes and one small record.
Values make_two_records(std::size_t payload_size) {
  Values arguments = {std::to_string(kDefaultInterval), "open"};
  append_message("k", payload_size, arguments);
  append_message("b", 10, arguments);
  return arguments;
}

// There are more streams than the 127 markers of a beacon, so the second beacon's markers wrap.
Values make_many_streams() {
  Values arguments = {std::to_string(kDefaultInterval), "ended"};
  for (int i = 0; i < 260; ++i) append_message("k" + std::to_string(i % 200), 8200, arguments);
  return arguments;
}

}  // namespace

LazyArguments make_large_writes() {
  LazyArguments cases = {make_many_streams};
  // The beacon cuts the first payload, cuts its checksum, follows it, or cuts the second identity.
  for (const std::size_t size :
       {kCutPayloadSize, kExactFitSize + 2, kExactFitSize, kExactFitSize - 10})
    cases.emplace_back([size] { return make_two_records(size); });
  return cases;
}

LazyArguments make_large_reads() {
  LazyArguments cases;
  for (const auto& make_write : make_large_writes())
    cases.emplace_back([make_write] { return answer_write(make_write()).fields; });
  const auto add_corrupted = [&](const auto& corrupt) {
    cases.emplace_back([corrupt] {
      Values arguments = answer_write(make_two_records(kCutPayloadSize)).fields;
      corrupt(arguments[0]);
      return arguments;
    });
  };
  // The beacon's CR, its `remaining`, its marker's key and checksum, and the payload behind it.
  for (const std::size_t offset : {0, 4, 7, 32, 1000})
    add_corrupted([offset](std::string& file) { file[kDefaultInterval + offset] ^= '\x80'; });
  for (const std::size_t offset : {0, 3})
    add_corrupted([offset](std::string& file) { file.resize(kDefaultInterval + offset); });
  cases.emplace_back([] {
    Values arguments = answer_write(make_two_records(kExactFitSize)).fields;
    arguments[0].resize(kDefaultInterval + 3);
    return arguments;
  });
  return cases;
}

}  // namespace wirecheck::stream_file
