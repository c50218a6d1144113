#include <wirecheck/pipe_line.h>
#include <wirecheck/stream_file.h>

int main() {
  const auto line = wirecheck::pipe_line::decode("[orders] hello");
  const bool read = line && line->key == "orders" && line->payload == "hello";
  return read && wirecheck::stream_file::checksum("123456789") == 0x4C06 ? 0 : 1;
}
