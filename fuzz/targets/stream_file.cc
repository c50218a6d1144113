// The reader gets to the end of any file, never looks back at what it has released, and finds the
// same things whatever pieces the file arrives in. A sound file that is cut anywhere gives exactly
// its whole records, and then at most a torn tail. The writer refuses only what is flawed, and what
// it makes of the records of any file is sound.
//
// An input that starts as a file does is read as one. Any other holds the payloads of a sound file.
#include "wirecheck/stream_file.h"

#include <algorithm>
#include <tuple>

#include "cases/fields.h"
#include "harness/harness.h"
#include "support/split.h"
#include "wirecheck/stream_file_writer.h"

namespace wirecheck::fuzzing {
namespace {

using stream_file::Reader;
using stream_file::Record;

class ForgetfulSource : public MemorySource {
 public:
  using MemorySource::MemorySource;

  Bytes read(std::uint64_t offset) override {
    FUZZ_CHECK(offset >= released_);
    return MemorySource::read(offset);
  }
  void release(std::uint64_t offset) override { released_ = std::max(released_, offset); }

 private:
  std::uint64_t released_ = 0;
};

auto members(const Record& r) {
  return std::tie(r.offset, r.key, r.shard, r.sequence, r.time_ms, r.payload, r.hidden, r.flaws);
}

stream_file::Writer start_like(const stream_file::Header& header, std::string& out) {
  const Result<stream_file::Writer> writer = stream_file::Writer::start(header, out);
  FUZZ_CHECK(static_cast<bool>(writer) != out.empty());
  return writer ? *writer : *stream_file::Writer::start({"", 0, 1024}, out);
}

void check_payloads(Reader& reader, const std::vector<std::string>& payloads) {
  for (const std::string& payload : payloads) {
    const std::optional<Result<Record>> item = reader.next();
    FUZZ_CHECK(item && *item && (*item)->payload == payload && (*item)->flaws.empty());
  }
}

void check_any_file(Bytes file) {
  MemorySource whole(file);
  ForgetfulSource pieces(file, 29);
  Reader reader(whole);
  Reader twin(pieces);
  bool ended = false;
  std::vector<std::string> payloads;
  std::string copy;
  std::optional<stream_file::Writer> writer;
  std::uint64_t before = 0;
  while (const std::optional<Result<Record>> item = reader.next()) {
    const std::optional<Result<Record>> same = twin.next();
    FUZZ_CHECK(same && twin.offset() == reader.offset());
    FUZZ_CHECK(reader.offset() <= file.size());
    if (*item) {
      const Record& record = **item;
      FUZZ_CHECK(*same && members(**same) == members(record));
      FUZZ_CHECK(before <= record.offset &&
                 record.offset + record.payload.size() < reader.offset());
      FUZZ_CHECK(reader.header() && record.hidden == ended);
      ended = ended || record.is_end_marker();
      if (!writer) writer = start_like(*reader.header(), copy);
      const std::optional<Error> refusal = writer->add(record, copy);
      FUZZ_CHECK(!refusal || refusal->cause == record.flaws.at(0).cause);
      if (!refusal) payloads.emplace_back(record.payload);
    } else {
      FUZZ_CHECK(!*same && same->error() == item->error());
      FUZZ_CHECK(before <= item->error().offset && item->error().offset <= reader.offset());
    }
    before = reader.offset();
  }
  FUZZ_CHECK(!twin.next() && reader.offset() == file.size());
  if (!writer) return;
  FUZZ_CHECK(writer->offset() == copy.size());
  MemorySource source(copy);
  Reader again(source);
  check_payloads(again, payloads);
  FUZZ_CHECK(!again.next());
}

// Returns whether some bytes are followed by their checksum and a CR, as in an intact record.
bool has_valid_trailer(Bytes bytes) {
  for (std::size_t cr = bytes.find('\r', 2); cr != Bytes::npos; cr = bytes.find('\r', cr + 1)) {
    const std::uint64_t stored = from_big_endian(bytes.substr(cr - 2, 2));
    for (std::size_t begin = 0; begin <= cr - 2; ++begin) {
      if (stream_file::checksum(bytes.substr(begin, cr - 2 - begin)) == stored) return true;
    }
  }
  return false;
}

void check_cut_file(Fields fields) {
  constexpr std::size_t kMaxRecordCount = 5;
  std::string file;
  const auto interval = static_cast<std::uint32_t>(120 + (fields.get_number() % 1100));
  stream_file::Writer writer = start_like({"", 0, interval}, file);
  const std::uint64_t bytes_to_cut = fields.get_number();
  std::vector<std::string> payloads;
  std::vector<std::size_t> ends;
  while (!fields.empty() && payloads.size() < kMaxRecordCount) {
    // One letter for the key, and enough padding to reach the intervals that have markers.
    const std::uint64_t number = fields.get_number();
    const std::string& payload =
        payloads.emplace_back(std::string(fields.get_bytes()).append(number / 4 % 1000, 'p'));
    FUZZ_CHECK(
        !writer.add({.key = {static_cast<char>('a' + (number % 4))}, .payload = payload}, file));
    ends.push_back(file.size());
  }
  const std::size_t size = file.size() - (bytes_to_cut % file.size());
  MemorySource source(Bytes(file).substr(0, size));
  Reader reader(source);
  const std::size_t whole = std::ranges::upper_bound(ends, size) - ends.begin();
  check_payloads(reader, {payloads.begin(), payloads.begin() + whole});
  const Bytes remainder = Bytes(file).substr(0, size).substr(reader.offset());
  std::optional<Result<Record>> tail = reader.next();
  // The cut can lie in a beacon that follows a whole record.
  if (tail && *tail && (*tail)->flaws.empty()) {
    FUZZ_CHECK((*tail)->payload == payloads.at(whole));
    tail = reader.next();
  }
  if (!tail) return;
  FUZZ_CHECK(size < file.size());
  const bool is_torn = !*tail && tail->error().rule() == "file.torn-tail";
  if (is_torn && !reader.next()) return;
  // Otherwise the payload contains an intact record, or looks like one with a false size.
  bool has_inner_record = false;
  for (; tail; tail = reader.next()) {
    has_inner_record |=
        *tail ? !std::ranges::contains((*tail)->flaws, Cause::record_checksum, &Error::cause)
              : tail->error().cause == Cause::records_ambiguous;
  }
  FUZZ_CHECK(!is_torn && (has_inner_record || has_valid_trailer(remainder)));
}

}  // namespace

void check_input(Bytes input) {
  input.starts_with(stream_file::kMagic[0]) ? check_any_file(input) : check_cut_file(Fields(input));
}

}  // namespace wirecheck::fuzzing
