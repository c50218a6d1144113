#include "calls.h"

#include <benchmark/benchmark.h>
#include <simdutf.h>

#include <memory>

#include "samples.h"
#include "wirecheck/base64.h"
#include "wirecheck/rs_layout.h"
#include "wirecheck/text.h"

namespace wirecheck::bench {
namespace {

// What the buffer-reusing calls reuse.
struct Scratch {
  Buffer buffer;
  rs::Opened opened;
};

// The calls that take one set of samples. It is made once, when the first of them needs it.
template <class Sample>
class Family {
 public:
  Family(std::vector<Call>& calls, std::string name, std::function<std::vector<Sample>()> make)
      : calls_(calls), name_(std::move(name)), make_(std::move(make)) {}

  void add(const std::string& name, auto call) {
    const auto prepare = [call, make = make_, samples = samples_]() -> Pass {
      if (samples->empty()) *samples = make();
      return [call, samples, scratch = std::make_shared<Scratch>()] {
        for (const Sample& sample : *samples) benchmark::DoNotOptimize(call(sample, *scratch));
        return samples->size();
      };
    };
    calls_.push_back({name + "/" + name_, prepare});
  }

 private:
  std::vector<Call>& calls_;
  std::string name_;
  std::function<std::vector<Sample>()> make_;
  std::shared_ptr<std::vector<Sample>> samples_ = std::make_shared<std::vector<Sample>>();
};

// Visits each header and the payload, as the crate's benchmark does.
std::size_t read(const rs::Opened& opened) {
  std::size_t size = opened.payload.size();
  for (const auto& [name, value] : opened.headers) size += name.size() + value.size();
  return size;
}

void add_rs(Family<RsSample> family) {
  using enum rs::Medium;
  using In = const RsSample&;
  constexpr std::uint64_t kSequence = 1'234'567;
  family.add("rs.seal", [](In in, Scratch& out) {
    return rs::seal(pipe, in.headers, in.payload, out.buffer);
  });
  family.add("rs.seal.file", [](In in, Scratch& out) {
    return rs::seal(file, in.headers, in.payload, out.buffer);
  });
  family.add("rs.open", [](In in, Scratch& out) {
    rs::open(in.record, out.opened);
    return read(out.opened);
  });
  family.add("rs.open.damaged", [](In in, Scratch& out) {
    rs::open(Bytes(in.record.data(), in.record.size() - 1), out.opened);
    return read(out.opened);
  });
  family.add("rs.deliver", [](In in, Scratch& out) {
    rs::deliver(kSequence, in.record, out.opened);
    return read(out.opened);
  });
  family.add("rs.unwrap", [](In in, Scratch& out) { return rs::unwrap(in.record, out.buffer); });
  family.add("rs.seal.owning",
             [](In in, Scratch&) { return rs::seal(pipe, in.headers, in.payload); });
  family.add("rs.open.owning", [](In in, Scratch&) { return read(rs::open(in.record)); });
  family.add("rs.deliver.owning",
             [](In in, Scratch&) { return read(rs::deliver(kSequence, in.record)); });
  family.add("headers.set", [](In in, Scratch& out) {
    out.opened.headers.clear();
    for (const auto& [name, value] : in.headers) out.opened.headers.set(name, value);
    return out.opened.headers.size();
  });
  family.add("headers.get", [](In in, Scratch&) { return in.headers.get("x-tenant"); });
  family.add("base64.encode", [](In in, Scratch& out) {
    return base64::encode(in.payload, out.buffer.reset(base64::encoded_size(in.payload.size())));
  });
  family.add("base64.decode", [](In in, Scratch& out) {
    return base64::decode(Bytes(in.record).substr(rs::kPrefixSize), out.buffer);
  });
  family.add("text.is_utf8", [](In in, Scratch&) { return is_utf8(in.payload); });
  family.add("text.repair_utf8", [](In in, Scratch&) { return repair_utf8(in.payload); });
  family.add("text.lowercase", [](In in, Scratch&) { return lowercase_ascii(in.payload); });
  family.add("text.trim", [](In in, Scratch&) { return trim(in.payload); });

  // The limits: simdutf alone, on the payload and on the base64 of the record.
  family.add("simdutf.encode", [](In in, Scratch& out) {
    char* const text = out.buffer.reset(base64::encoded_size(in.payload.size()));
    return simdutf::binary_to_base64(in.payload.data(), in.payload.size(), text);
  });
  family.add("simdutf.decode", [](In in, Scratch& out) {
    const Bytes text = Bytes(in.record).substr(rs::kPrefixSize);
    return simdutf::base64_to_binary(text.data(), text.size(), out.buffer.reset(text.size()),
                                     simdutf::base64_default, simdutf::strict);
  });
}

void add_msg(Family<MsgSample> family) {
  using In = const MsgSample&;
  family.add("msg.frame",
             [](In in, Scratch& out) { return msg::frame(in.view.message.body, out.buffer); });
  family.add("msg.unframe", [](In in, Scratch&) { return msg::unframe(in.frame); });
  family.add("msg.encode",
             [](In in, Scratch& out) { return msg::encode(in.view.message, out.buffer); });
  family.add("msg.decode", [](In in, Scratch&) { return msg::decode(in.message); });
  family.add("msg.decode_front", [](In in, Scratch&) { return msg::decode_front(in.message); });
  family.add("msg.validate", [](In in, Scratch&) { return msg::validate(in.view.message); });
  family.add("msg.frame.owning", [](In in, Scratch&) { return msg::frame(in.view.message.body); });
  family.add("msg.encode.owning", [](In in, Scratch&) { return msg::encode(in.view.message); });
  family.add("msg.decode.owning", [](In in, Scratch&) { return msg::decode_owned(in.message); });
  family.add("relay.encode",
             [](In in, Scratch& out) { return relay::encode(in.view, out.buffer); });
  family.add("relay.decode", [](In in, Scratch&) { return relay::decode(in.entry); });
  family.add("relay.decode_front", [](In in, Scratch&) { return relay::decode_front(in.entry); });
  family.add("relay.encode.owning", [](In in, Scratch&) { return relay::encode(in.view); });
  family.add("relay.decode.owning", [](In in, Scratch&) { return relay::decode_owned(in.entry); });

  // The limit.
  family.add("memcpy", [](In in, Scratch& out) { return out.buffer.assign(in.message); });
}

}  // namespace

std::vector<Call> all_calls() {
  std::vector<Call> calls;
  for (const RsShape& shape : rs_shapes()) {
    add_rs({calls, shape.name(), [shape] { return rs_samples(shape); }});
  }
  for (const std::size_t size : {32, 256, 2048}) {
    add_msg({calls, std::to_string(size), [size] { return msg_samples(size); }});
  }
  return calls;
}

}  // namespace wirecheck::bench
