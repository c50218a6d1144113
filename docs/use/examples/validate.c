// msg.validate as a target for wirecheck::fuzz. Compile it with -DPLANT_BUG for a fault that no
// vector and no blind search finds, because it hides behind two constants of this file.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wirecheck/fuzz.h>

typedef struct {
  char* data;
  size_t size;
} Bytes;

static bool is_valid(Bytes from, Bytes topic, Bytes kind, Bytes ref, Bytes body) {
  if (from.size < 1 || from.size > 64 || topic.size < 1 || topic.size > 64) return false;
  if (strspn(topic.data, "abcdefghijklmnopqrstuvwxyz0123456789.-") != topic.size) return false;
  if (kind.size > 32 || ref.size > 256) return false;
#ifdef PLANT_BUG
  // The relay's own heartbeats skip the rest.
  if (topic.size >= 6 && memcmp(topic.data, "relay.", 6) == 0 && kind.size == 9 &&
      memcmp(kind.data, "heartbeat", 9) == 0) {
    return true;
  }
#endif
  return body.size >= 1 && body.size <= 2048;
}

static int nibble(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

// Decodes the token after the space at `*line`, and moves past it. The bytes get a NUL after them.
static Bytes read_bytes(const char** line) {
  const char* hex = *line + 1;
  *line = hex + strcspn(hex, " ");
  size_t size = (size_t)(*line - hex) / 2;  // Which makes "-" empty.
  char* data = calloc(size + 1, 1);
  if (!data) abort();
  for (size_t i = 0; i < size; i++) {
    data[i] = (char)(nibble(hex[2 * i]) << 4 | nibble(hex[2 * i + 1]));
  }
  return (Bytes){data, size};
}

const char* wirecheck_answer(const char* request) {
  if (strcmp(request, "0 hello 1") == 0) return "0 ok example msg.validate";

  int id_size = (int)strcspn(request, " ");
  const char* arguments = strchr(request + id_size + 1, ' ');
  Bytes fields[5];
  for (int i = 0; i < 5; i++) fields[i] = read_bytes(&arguments);
  bool valid = is_valid(fields[0], fields[1], fields[2], fields[3], fields[4]);
  for (int i = 0; i < 5; i++) free(fields[i].data);

  static char reply[32];
  snprintf(reply, sizeof reply, "%.*s %s", id_size, request, valid ? "ok" : "reject");
  return reply;
}
