// Writes the `rs` samples of one shape to standard output, for the crate's benchmark. Each is its
// record, its payload and its headers as an rs2 block, all three behind their sizes as a u32.
#include <iostream>

#include "samples.h"
#include "wirecheck/rs_layout.h"

namespace wirecheck::bench {
namespace {

std::string sized(Bytes bytes) {
  std::string size(rs::kU32Size, '\0');
  rs::put_u32(bytes.size(), size.data());
  return size.append(bytes);
}

bool write_samples(Bytes shape_name) {
  for (const RsShape& shape : rs_shapes()) {
    if (shape.name() != shape_name) continue;
    for (const RsSample& sample : rs_samples(shape)) {
      std::string block;
      for (const auto& [name, value] : sample.headers) block += sized(name) + sized(value);
      std::cout << sized(sample.record) << sized(sample.payload) << sized(block);
    }
    return true;
  }
  return false;
}

}  // namespace
}  // namespace wirecheck::bench

int main(int argc, char** argv) {
  if (argc == 2 && wirecheck::bench::write_samples(argv[1])) return 0;
  std::cerr << "usage: codec_samples SHAPE, such as ascii/1024/3\n";
  return 2;
}
