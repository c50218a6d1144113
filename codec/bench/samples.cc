#include "samples.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <random>

namespace wirecheck::bench {
namespace {

constexpr Bytes kLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr Bytes kHexDigits = "0123456789abcdef";

// About 1 MiB in all: too many for the branch predictor, and few enough for the last-level cache.
std::size_t sample_count(std::size_t sample_size) {
  return std::clamp<std::size_t>((1 << 20) / sample_size, 4, 4096);
}

// The standard fixes the engine's output but not the distributions', so none is used.
class Source {  // NOLINT(bugprone-random-generator-seed): every run needs the same samples.
 public:
  std::size_t between(std::size_t low, std::size_t high) {
    return low + (engine_() % (high - low + 1));
  }

  std::size_t around(std::size_t size) { return between(size - (size / 8), size + (size / 8)); }

  auto one_of(const auto& choices) { return choices[between(0, std::size(choices) - 1)]; }

  std::string word(Bytes alphabet, std::size_t size) {
    std::string word(size, '\0');
    for (char& byte : word) byte = one_of(alphabet);
    return word;
  }

  // Text has no whitespace at its ends and no LF, so it needs no envelope on a pipe.
  std::string payload(Content content, std::size_t size) {
    static constexpr Bytes kWords[] = {"{\"id\":", "40, ",  "true}", "order ", "a",   "the ",
                                       "é",        "über ", "да ",   "日本語", "ไทย", "😀"};
    constexpr std::size_t kAsciiWords = 6;
    const std::size_t words = content == Content::ascii ? kAsciiWords : std::size(kWords);
    std::string payload;
    if (content == Content::binary) {
      std::generate_n(std::back_inserter(payload), size, [&] { return engine_(); });
      return payload;
    }
    for (Bytes word = "["; payload.size() + word.size() < size;) {
      payload += word;
      word = kWords[between(0, words - 1)];
    }
    payload.resize(size, ']');
    return payload;
  }

  std::pair<std::string, std::string> header(std::size_t index) {
    constexpr std::array kTypes = {"application/json", "text/plain", "application/x-protobuf"};
    if (index == 0) return {"content-type", one_of(kTypes)};
    if (index == 1) return {"correlation-id", word(kHexDigits, 36)};
    if (index == 2) return {"x-tenant", word(kLetters, between(3, 10))};
    // Numbers of one width keep the bytes for each header the same at every count.
    return {"x-" + word(kLetters, between(2, 8)) + std::to_string(1'000'000 + index),
            word(kHexDigits, between(4, 24))};
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace

std::string RsShape::name() const {
  constexpr std::array kContents = {"ascii", "unicode", "binary"};
  return kContents.at(static_cast<std::size_t>(content)) + ("/" + std::to_string(payload_size)) +
         "/" + std::to_string(header_count) + (binary_header ? "-rs2" : "");
}

std::vector<RsShape> rs_shapes() {
  std::vector<RsShape> shapes;
  for (const std::size_t size : {64, 1 << 10, 64 << 10, 1 << 20}) {
    for (const Content content : {Content::ascii, Content::unicode, Content::binary}) {
      for (const std::size_t headers : {0, 3, 30}) shapes.push_back({content, size, headers});
    }
    shapes.push_back({Content::binary, size, 3, true});
  }
  for (const std::size_t headers : {10'000, 100'000}) {
    shapes.push_back({Content::ascii, 64, headers});
  }
  return shapes;
}

std::vector<RsSample> rs_samples(const RsShape& shape) {
  constexpr std::size_t kTypicalHeaderSize = 32;
  Source source;
  std::vector<RsSample> samples(
      sample_count(shape.payload_size + (shape.header_count * kTypicalHeaderSize)));
  for (RsSample& sample : samples) {
    sample.payload = source.payload(shape.content, source.around(shape.payload_size));
    for (std::size_t i = 0; i < shape.header_count; ++i) {
      sample.header_storage.push_back(source.header(i));
    }
    if (shape.binary_header) sample.header_storage[0].second += '\xFF';
    for (const auto& [name, value] : sample.header_storage) sample.headers.set(name, value);
    sample.record = *rs::seal(rs::Medium::pipe, sample.headers, sample.payload);
  }
  return samples;
}

std::vector<MsgSample> msg_samples(std::size_t body_size) {
  constexpr std::array kKinds = {"", "note", "request", "result"};
  Source source;
  const auto address = [&] { return "g1" + source.word(kLetters, 38); };
  std::vector<MsgSample> samples(sample_count(body_size));
  for (MsgSample& sample : samples) {
    sample.storage = {
        .author = address(),
        .session = source.between(0, 1) == 0 ? "" : address(),
        .message = {.seq = source.between(1, 99'999),
                    .height = static_cast<std::int64_t>(source.between(1, 9'999'999)),
                    .from = source.word(kLetters, source.between(4, 16)),
                    .topic = source.word(kLetters, source.between(4, 16)),
                    .kind = source.one_of(kKinds),
                    .ref = source.word(kHexDigits, source.between(0, 1) * 12),
                    .body = source.payload(Content::ascii,
                                           std::min(source.around(body_size), msg::kMaxBodySize))}};
    const auto& [author, session, message] = sample.storage;
    sample.view = {author, session, msg::with_fields<Bytes>(message)};
    sample.frame = msg::frame(sample.view.message.body);
    sample.message = msg::encode(sample.view.message);
    sample.entry = relay::encode(sample.view);
  }
  return samples;
}

}  // namespace wirecheck::bench
