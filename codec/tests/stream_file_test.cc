#include "wirecheck/stream_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "wirecheck/stream_file_writer.h"

namespace wirecheck::stream_file {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string number(std::uint64_t value, int size) {
  std::string bytes;
  put_number(value, size, bytes);
  return bytes;
}

struct Sample {
  static constexpr std::uint64_t kTimeMs = 1'700'000'000'123;

  explicit Sample(std::uint32_t interval)
      : writer(*Writer::start({"t.ss", kTimeMs, interval}, file)) {}

  // Returns the record's offset.
  std::size_t add(Bytes key, std::uint64_t sequence, Bytes payload) {
    const std::size_t offset = file.size();
    EXPECT_EQ(writer.add({0, std::string(key), 0, sequence, kTimeMs, payload}, file), std::nullopt);
    return offset;
  }

  std::string file;
  Writer writer;
};

// Counts what is read, and fails the test on a read of released bytes.
class StrictSource : public MemorySource {
 public:
  using MemorySource::MemorySource;

  Bytes read(std::uint64_t offset) override {
    if (offset < released_) ADD_FAILURE() << "read " << offset << " after its release";
    const Bytes piece = MemorySource::read(offset);
    bytes_given += piece.size();
    return piece;
  }
  void release(std::uint64_t offset) override { released_ = std::max(released_, offset); }

  std::size_t bytes_given = 0;

 private:
  std::uint64_t released_ = 0;
};

struct Contents {
  std::vector<std::string> payloads;
  std::vector<std::size_t> offsets;
  std::vector<bool> hidden;
  std::vector<Error> errors;
  std::size_t bytes_read;
};

Contents read(Bytes file, std::size_t piece_size = 7) {
  StrictSource source(file, piece_size);
  Reader reader(source);
  Contents contents;
  while (const auto item = reader.next()) {
    if (!*item) {
      contents.errors.push_back(item->error());
      continue;
    }
    const Record& record = **item;
    contents.payloads.emplace_back(record.payload);
    contents.offsets.push_back(record.offset);
    contents.hidden.push_back(record.hidden);
    for (const Error& flaw : record.flaws) contents.errors.push_back(flaw);
  }
  EXPECT_EQ(reader.offset(), file.size());
  contents.bytes_read = source.bytes_given;
  return contents;
}

// A record with the key "k" has its length here, and its payload four bytes on.
constexpr std::size_t kLengthAt = 26;

// Records of 64 bytes with the payloads "aaa...", "bbb..." and so on; a beacon cuts the seventh.
struct Alphabet : Sample {
  Alphabet() : Sample(571) {
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      offsets.push_back(add("k", letter, std::string(31, letter)));
    }
  }
  std::vector<std::size_t> offsets;
};

std::string initials(const Contents& contents) {
  std::string letters;
  for (const std::string& payload : contents.payloads) letters += payload.back();
  return letters;
}

TEST(StreamFile, ChecksumIsCdma2000) { EXPECT_EQ(checksum("123456789"), 0x4C06); }

TEST(StreamFile, ChecksumIsTheSameInOnePieceAsByteByByte) {
  std::string bytes;
  std::uint16_t byte_by_byte = kEmptyChecksum;
  for (int i = 0; i < 1000; ++i) {
    bytes += static_cast<char>(i * i / 3);
    byte_by_byte = checksum(bytes.substr(i), byte_by_byte);
    ASSERT_EQ(checksum(bytes), byte_by_byte) << i;
  }
}

TEST(StreamFile, GivesTheHeaderAndEveryField) {
  Sample writer(1024);
  writer.add("a.b", UINT64_MAX, "hi");
  MemorySource source(writer.file);
  Reader reader(source);
  const Record record = **reader.next();
  EXPECT_EQ(reader.header()->name, "t.ss");
  EXPECT_EQ(reader.header()->beacon_interval, 1024);
  EXPECT_EQ(std::tie(record.offset, record.key, record.sequence, record.time_ms, record.payload),
            std::tuple(128U, "a.b", UINT64_MAX, Sample::kTimeMs, "hi"));
  EXPECT_FALSE(reader.next());
}

TEST(StreamFile, JoinsRecordsThatBeaconsCutAtAnyByte) {
  for (std::size_t shift = 0; shift < 130; ++shift) {
    Sample writer(128);
    const std::vector<std::string> payloads = {std::string(shift, 'x'), "", std::string(300, '\r')};
    for (const std::string& payload : payloads) writer.add("k", 1, payload);
    const Contents contents = read(writer.file, 1 + shift);
    EXPECT_EQ(contents.payloads, payloads);
    EXPECT_THAT(contents.errors, IsEmpty());
  }
}

TEST(StreamFile, TellsEveryCutFromACleanEnd) {
  Sample writer(128);
  struct Span {
    std::size_t start, end;
  };
  std::vector<Span> records;
  // The first ends exactly at a beacon.
  for (const std::size_t size : {88, 0, 200, 5}) {
    const std::size_t start = writer.add("k", 1, std::string(size, 'x'));
    records.push_back({start, writer.file.size() - (records.empty() ? 7 : 0)});
  }
  ASSERT_EQ(records[0].end, 256);
  for (std::size_t cut = 0; cut <= writer.file.size(); ++cut) {
    std::size_t whole = 0;
    std::vector<Error> errors;
    if (cut < kHeaderSize) errors = {{Cause::file_header_cut, 0}};
    std::size_t previous_end = kHeaderSize;
    for (const auto& [start, end] : records) {
      if (cut >= previous_end && cut < start) errors = {{Cause::beacon_cut, previous_end}};
      if (cut > start && cut < end) errors = {{Cause::record_cut, start}};
      whole += cut >= end;
      previous_end = end;
    }
    const Contents contents = read(Bytes(writer.file).substr(0, cut));
    EXPECT_EQ(contents.payloads.size(), whole) << cut;
    EXPECT_EQ(contents.errors, errors) << cut;
  }
}

TEST(StreamFile, ReadsTheCratesFileCutAtEveryByte) {
  std::ifstream stream(WIRECHECK_SOURCE_DIR "/vectors/carriers/awkward.ss", std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(stream), {});
  const Contents all = read(file);
  ASSERT_EQ(all.payloads.size(), 16);
  ASSERT_THAT(all.errors, IsEmpty());
  // No record of this file ends at a beacon, so each ends where the next starts.
  std::vector<std::size_t> bounds = all.offsets;
  bounds.push_back(file.size());
  for (std::size_t cut = kHeaderSize; cut <= file.size(); ++cut) {
    const std::size_t whole = std::ranges::upper_bound(bounds, cut) - bounds.begin() - 1;
    std::vector<Error> errors;
    if (cut != bounds[whole]) errors = {{Cause::record_cut, bounds[whole]}};
    const Contents contents = read(Bytes(file).substr(0, cut), 500);
    ASSERT_EQ(contents.payloads, std::vector(all.payloads.begin(), all.payloads.begin() + whole));
    ASSERT_EQ(contents.errors, errors) << cut;
  }
}

TEST(StreamFile, MarksWhatAnEndMarkerHides) {
  Sample writer(1024);
  writer.add("k", 1, "EOS");
  writer.add(kInternalKey, 0, "PULSE");
  writer.add(kInternalKey, 0, "EOS");
  writer.add("k", 2, "late");
  EXPECT_THAT(read(writer.file).hidden, ElementsAre(false, false, false, true));
}

TEST(StreamFile, RefusesABadHeader) {
  const auto errors_with = [](std::size_t offset, char byte) {
    std::string file = Sample(256).file;
    file[offset] = byte;
    return read(file).errors;
  };
  EXPECT_THAT(errors_with(2, 2), ElementsAre(Error{Cause::file_magic, 0}));
  EXPECT_THAT(errors_with(3, 113), ElementsAre(Error{Cause::file_header_layout, 0}));
  EXPECT_THAT(errors_with(18, 0), ElementsAre(Error{Cause::file_header_layout, 0}));
  EXPECT_THAT(errors_with(4, '\xFF'), ElementsAre(Error{Cause::file_header_field, 0}));
  EXPECT_THAT(errors_with(8, 1), ElementsAre(Error{Cause::file_header_field, 0}));
}

TEST(StreamFile, OneFlawLosesNoRecord) {
  const Alphabet sound;
  const std::size_t b = sound.offsets[1];
  const std::pair<std::size_t, Error> cases[] = {
      {b + 1, {Cause::record_key, b}},       {b + 18, {Cause::record_time, b}},
      {b + 30, {Cause::record_checksum, b}}, {b + 63, {Cause::record_terminator, b + 63}},
      {571, {Cause::beacon_malformed, 571}}, {572, {Cause::beacon_disagrees, 571}},
      {578, {Cause::beacon_malformed, 571}},
  };
  for (const auto& [offset, error] : cases) {
    std::string file = sound.file;
    file[offset] = '!';
    const Contents contents = read(file);
    EXPECT_EQ(initials(contents), "abcdefghijklmnopqrstuvwxyz") << offset;
    EXPECT_THAT(contents.errors, ElementsAre(error)) << offset;
  }
}

TEST(StreamFile, AFalseLengthLosesNoRecord) {
  // 95 leads to the CR of the next record.
  for (const std::uint32_t length : {0U, 30U, 95U, 500U, 1500U, UINT32_MAX}) {
    for (const std::size_t index : {1, 6, 25}) {
      Alphabet damaged;
      damaged.file.replace(damaged.offsets[index] + kLengthAt, 4, number(length, 4));
      const Contents contents = read(damaged.file);
      EXPECT_EQ(initials(contents), "abcdefghijklmnopqrstuvwxyz") << length;
      EXPECT_THAT(contents.errors,
                  ElementsAre(Error{Cause::record_length, damaged.offsets[index]}));
    }
  }
}

TEST(StreamFile, ResumesPastABeaconThatWasWipedOut) {
  Alphabet damaged;
  damaged.file.replace(damaged.offsets[1], 600, 600, '\0');
  EXPECT_EQ(initials(read(damaged.file)), "aklmnopqrstuvwxyz");
}

TEST(StreamFile, AnyDamagedByteOfARecordSparesAllOthers) {
  const Alphabet sound;
  for (std::size_t offset = sound.offsets[1]; offset < sound.offsets[2]; ++offset) {
    for (const int flip : {0x01, 0x02, 0x10, 0x40, 0x80, 0xFF}) {
      std::string file = sound.file;
      file[offset] = static_cast<char>(file[offset] ^ flip);
      std::string letters = initials(read(file, 64));
      if (letters.size() == 26) letters.erase(1, 1);
      ASSERT_EQ(letters, "acdefghijklmnopqrstuvwxyz") << offset << " " << flip;
    }
  }
}

TEST(StreamFile, ARecordInsideAPayloadIsNeverGiven) {
  Sample inner(1 << 20);
  for (const Bytes payload : {"x", "y"}) inner.add("k", 1, payload);
  for (const std::uint32_t interval : {128, 1 << 20}) {
    Sample outer(interval);
    const std::size_t start = outer.add("k", 1, inner.file + "and more b");
    const std::size_t end = outer.add("k", 2, "c");
    for (std::size_t offset = start; offset < end; ++offset) {
      for (const int flip : {0x01, 0x10, 0xFF}) {
        std::string file = outer.file;
        file[offset] = static_cast<char>(file[offset] ^ flip);
        EXPECT_THAT(initials(read(file)), testing::MatchesRegex("[^xy]*")) << offset << " " << flip;
      }
      EXPECT_EQ(initials(read(outer.file.substr(0, offset))), "") << offset;
    }
  }
}

TEST(StreamFile, ATornPayloadIsNotEndedByWhatOnlyLooksLikeATrailer) {
  Sample inner(1 << 20);
  inner.add("k", 1, "x");
  const std::string record = inner.file.substr(kHeaderSize);
  Sample outer(1 << 20);
  const std::size_t start = outer.add("k", 1, record + "ab\r" + record + "and more");
  for (std::size_t cut = start + 1; cut < outer.file.size(); ++cut) {
    const Contents contents = read(outer.file.substr(0, cut));
    EXPECT_THAT(contents.payloads, IsEmpty()) << cut;
    const bool has_inner_record = cut >= start + kLengthAt + 4 + record.size();
    const Cause cause = has_inner_record ? Cause::record_cut_over_records : Cause::record_cut;
    EXPECT_THAT(contents.errors, ElementsAre(Error{cause, start})) << cut;
  }
}

TEST(StreamFile, ReadsOnBehindAnOverwrittenHeader) {
  for (const std::uint32_t interval : {128, 200, 571, 1024, 1 << 20}) {
    Sample damaged(interval);
    for (const char letter : Bytes("abcdef")) damaged.add("k", 1, std::string(301, letter));
    damaged.file.replace(0, 60, 60, '\x15');
    const Contents contents = read(damaged.file);
    EXPECT_EQ(initials(contents), "abcdef") << interval;
    EXPECT_THAT(contents.errors, ElementsAre(Error{Cause::file_magic, 0}));
  }
}

TEST(StreamFile, TheWriterGivesTheCratesFileBack) {
  std::ifstream stream(WIRECHECK_SOURCE_DIR "/vectors/carriers/awkward.ss", std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(stream), {});
  MemorySource source(file);
  Reader reader(source);
  std::string copy;
  std::optional<Writer> writer;
  while (const auto item = reader.next()) {
    if (!writer) writer = *Writer::start(*reader.header(), copy);
    EXPECT_EQ(writer->add(**item, copy), std::nullopt);
  }
  EXPECT_EQ(copy, file);
  EXPECT_EQ(writer->offset(), file.size());
}

TEST(StreamFile, TheWriterRefusesWhatAReaderWould) {
  std::string out;
  EXPECT_FALSE(Writer::start({std::string(112, 'n'), 0, 128}, out));
  EXPECT_FALSE(Writer::start({"n", 0, 127}, out));
  EXPECT_FALSE(Writer::start({"\xFF", 0, 128}, out));
  EXPECT_FALSE(Writer::start({"n", UINT64_MAX, 128}, out));
  Sample sample(1024);
  EXPECT_EQ(sample.writer.add({.key = "a b"}, out)->cause, Cause::record_key);
  EXPECT_EQ(sample.writer.add({.time_ms = UINT64_MAX}, out)->cause, Cause::record_time);
  // NOLINTNEXTLINE(bugprone-string-constructor): the size is refused before any byte is read.
  EXPECT_EQ(sample.writer.add({.payload = {"", UINT32_MAX}}, out)->cause, Cause::record_too_large);
  EXPECT_EQ(out, "");
}

TEST(StreamFile, FalseRecordsThatOverlapStayLinear) {
  // Each claims to reach the CR at the end.
  const auto bytes_read_with = [](std::size_t count) {
    std::string file = Sample(UINT32_MAX).file;
    for (std::size_t left = count; left-- > 0;)
      file += std::string(25, '\0') + number((left * 29) + 5000, 4);
    return read(file + std::string(5002, 'x') + "\r", 4096).bytes_read;
  };
  EXPECT_LT(bytes_read_with(20'000), 3 * bytes_read_with(10'000));
}

TEST(StreamFile, FalseLengthsEverywhereStayLinear) {
  const auto bytes_read_with = [](int count) {
    Sample writer(128);
    for (int i = 0; i < count; ++i) {
      const std::size_t offset = writer.add("k", 1, "x");
      if (offset % 128 < 128 - kLengthAt) writer.file[offset + kLengthAt] = 1;
    }
    return read(writer.file, 1).bytes_read;
  };
  EXPECT_LT(bytes_read_with(2000), 2.2 * bytes_read_with(1000));
}

}  // namespace
}  // namespace wirecheck::stream_file
