// Stream files, straight from docs/spec/carriers.md: a byte at a time.
#include <algorithm>
#include <map>

#include "formats/rs/model.h"
#include "harness/model.h"
#include "support/split.h"

namespace wirecheck::model {
namespace {

constexpr std::uint64_t kOwnTime = 1'700'000'000'000, kLastTime = 253'402'300'799'999;
constexpr Bytes kInternal = "SEA_STREAMER_INTERNAL";

bool is_file_key(Bytes key) {
  return key.size() <= 249 &&
         key.find_first_not_of(
             "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-") == Bytes::npos;
}

std::string big_endian(std::uint64_t number, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(number >> (8 * size));
  return bytes;
}

std::string crc(Bytes bytes) {
  unsigned sum = 0xFFFF;
  for (const unsigned char byte : bytes) {
    sum ^= byte << 8;
    for (int bit = 0; bit < 8; ++bit)
      sum = (sum << 1 ^ ((sum & 0x8000) != 0 ? 0xC867 : 0)) & 0xFFFF;
  }
  return big_endian(sum, 2);
}

class FileReader {
 public:
  explicit FileReader(Bytes file) : file_(file) {}

  Values read() {
    Values results = {"whole"};
    read_header();
    while (sound_ && read_record(results)) {
    }
    if (!sound_) results[0] = "damaged";
    return results;
  }

 private:
  // Beacons cut only records.
  std::string get(std::uint64_t size) {
    std::string bytes;
    while (sound_ && bytes.size() < size) {
      if (in_record_ && at_ % interval_ == 0) remainings_.push_back(taken_ + read_beacon());
      sound_ &= at_ < file_.size();
      if (sound_) bytes += file_[at_++];
      taken_ += in_record_ ? 1 : 0;
    }
    return bytes;
  }

  std::uint64_t get_number(int size) {
    std::uint64_t number = 0;
    for (const unsigned char byte : get(size)) number = number << 8 | byte;
    return number;
  }

  void require(bool condition) { sound_ &= condition; }

  // The key, the sequence, the shard and the time.
  Values get_identity() {
    const std::string key = get(get_number(1));
    const std::uint64_t shard = get_number(8), sequence = get_number(8), time = get_number(8);
    require(is_file_key(key) && time <= kLastTime);
    return {key, std::to_string(sequence), std::to_string(shard), std::to_string(time)};
  }

  void read_header() {
    require(get(3) == "Ss\x01");
    const std::string name = get(get_number(1));
    require(get_number(8) <= kLastTime && repair_utf8(name) == name);
    interval_ = get_number(4);
    require(interval_ >= 128 && at_ <= 128);
    get(128 - at_);
  }

  std::uint64_t read_beacon() {
    const bool was_in_record = std::exchange(in_record_, false);
    const std::size_t start = at_;
    require(get(1) == "\r");
    const std::uint64_t remaining = get_number(4);
    for (std::uint64_t left = get_number(1); left > 0; --left) {
      get_identity();
      get(2);
    }
    require(get(1) == "\r");
    require(at_ - start < interval_);
    in_record_ = was_in_record;
    return remaining;
  }

  // False at the end.
  bool read_record(Values& results) {
    if (at_ % interval_ == 0) require(read_beacon() == 0);
    if (at_ == file_.size()) return false;
    in_record_ = true;
    Values row = get_identity();
    const std::string payload = get(get_number(4));
    require(get(kTrailer) == crc(payload) + '\r');
    in_record_ = false;
    for (const std::uint64_t end : std::exchange(remainings_, {})) require(end == taken_);
    if (row[0] == kInternal) return payload != "EOS";
    row.push_back(payload);
    if (sound_) std::ranges::move(row, std::back_inserter(results));
    return true;
  }

  static constexpr int kTrailer = 3;

  Bytes file_;
  std::size_t at_ = 0;
  std::uint64_t interval_ = 0, taken_ = 0;
  bool sound_ = true, in_record_ = false;
  // Where the beacons so far say that the record ends, in bytes of records.
  std::vector<std::uint64_t> remainings_;
};

class FileWriter {
 public:
  explicit FileWriter(std::uint64_t interval) : interval_(interval) {
    std::string header = "Ss\x01\x09stream.ss" + big_endian(kOwnTime, 8) + big_endian(interval, 4);
    header.resize(127);
    put(header + '\r');
  }

  void add(const std::string& key, std::uint64_t sequence, std::uint64_t shard, std::uint64_t time,
           const std::string& payload) {
    Stream& stream = streams_[{key, shard}];
    stream = {std::max(stream.sequence, sequence), std::max(stream.time, time),
              stream.checksums + crc(payload)};
    put(identity(key, shard, sequence, time) + big_endian(payload.size(), 4) + payload +
        crc(payload) + '\r');
  }

  std::string file;

 private:
  struct Stream {
    std::uint64_t sequence = 0, time = 0;
    std::string checksums;
  };

  static std::string identity(const std::string& key, std::uint64_t shard, std::uint64_t sequence,
                              std::uint64_t time) {
    return big_endian(key.size(), 1) + key + big_endian(shard, 8) + big_endian(sequence, 8) +
           big_endian(time, 8);
  }

  void put(Bytes bytes) {
    for (std::size_t left = bytes.size(); const char byte : bytes) {
      file += byte;
      --left;
      if (file.size() % interval_ == 0) file += '\r' + big_endian(left, 4) + markers() + '\r';
    }
  }

  std::string markers() {
    const std::size_t count = std::min<std::size_t>(
        std::min<std::size_t>(255, (interval_ - 7) / 282) / 2, streams_.size());
    std::string bytes = big_endian(count, 1);
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [name, stream] = *std::next(streams_.begin(), (written_ + i) % streams_.size());
      bytes +=
          identity(name.first, name.second, stream.sequence, stream.time) + crc(stream.checksums);
    }
    written_ += count;
    return bytes;
  }

  std::uint64_t interval_;
  std::size_t written_ = 0;
  std::map<std::pair<std::string, std::uint64_t>, Stream> streams_;
};

Reply write_file(const Values& arguments) {
  const auto number = [&](std::size_t i, std::uint64_t otherwise) {
    return parse_number<std::uint64_t>(arguments[i]).value_or(otherwise);
  };
  FileWriter writer(number(0, 0));
  std::map<std::string, std::uint64_t> latest;
  for (std::size_t i = 2; i < arguments.size(); i += 5) {
    const std::string& key = arguments[i];
    if (!is_file_key(key)) continue;
    latest[key] = number(i + 1, latest[key] + 1);
    writer.add(key, latest[key], number(i + 2, 0), number(i + 3, kOwnTime), arguments[i + 4]);
  }
  if (arguments[1] == "ended") writer.add(std::string(kInternal), 0, 0, kOwnTime, "EOS");
  return {Status::ok, {writer.file}};
}

}  // namespace

std::span<const Row> stream_file_rows() {
  static constexpr Row kRows[] = {
      {"file.read", "file.record",
       [](const Values& arguments) { return Reply{Status::ok, FileReader(arguments[0]).read()}; },
       [](const Request& request, Seeds& seeds) {
         seeds.emplace_back("stream_file", request.arguments[0]);
       }},
      {"file.write", "file.record", write_file}};
  return kRows;
}

}  // namespace wirecheck::model
