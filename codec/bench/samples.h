// The messages that are timed. They are the same on every run and every machine, and differ from
// one another in content and size, so that the branch predictor cannot learn them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "wirecheck/relay.h"
#include "wirecheck/rs.h"

namespace wirecheck::bench {

enum class Content : std::uint8_t { ascii, unicode, binary };

struct RsShape {
  Content content;
  // An average: each payload is within an eighth of it.
  std::size_t payload_size;
  std::size_t header_count;
  // Gives the first header a value that calls for rs2.
  bool binary_header = false;

  // Such as "ascii/1024/3".
  std::string name() const;
};

struct RsSample {
  std::string payload;
  // What `headers` points into.
  std::vector<std::pair<std::string, std::string>> header_storage;
  rs::Headers headers;
  // Sealed for a pipe.
  std::string record;
};

struct MsgSample {
  // What `view` points into.
  relay::OwnedEntry storage;
  relay::Entry view;
  // The encodings of the body, the message and the whole entry.
  std::string frame, message, entry;
};

std::vector<RsShape> rs_shapes();
std::vector<RsSample> rs_samples(const RsShape& shape);
std::vector<MsgSample> msg_samples(std::size_t body_size);

}  // namespace wirecheck::bench
