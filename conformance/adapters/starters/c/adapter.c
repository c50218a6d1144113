// A Wirecheck adapter. Check it with: cc -o adapter adapter.c && wirecheck run -- ./adapter
//
// To connect an operation, replace its TODO with a call to your code, and add its name to
// OPERATIONS. Fill in the results and return nullptr, or refuse the input by returning a reason.
// A crash fails the case; add -fsanitize=address,undefined to catch more of them.
// Standard output is for replies, so log to stderr.

#define _POSIX_C_SOURCE 200809L  // For getline.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"  // Until every operation is connected.

#define NAME "my-c-port"
#define OPERATIONS "msg.frame"  // Separated by spaces.

// Any bytes, NUL included, with no terminator.
typedef struct {
  const uint8_t* data;
  size_t size;
} Bytes;

typedef struct {
  Bytes name, value;
} Header;

typedef struct {
  Bytes payload;
  const Header* headers;
  size_t header_count;
} Contents;

typedef struct {
  uint64_t seq;
  int64_t height;
  Bytes from, topic, kind, ref, body;
} Message;

// A message on a line or in a file. A number that is absent, or hidden from you, has no flag.
typedef struct {
  Bytes key, payload;
  bool has_sequence, has_shard, has_time;
  uint64_t sequence, shard;
  int64_t time;          // Since 1970: seconds on a line, milliseconds in a file.
  uint32_t nanoseconds;  // Only from line_read.
} Carried;

typedef struct {
  const Carried* items;
  size_t count;
} CarriedList;

// nullptr for success, or else why the implementation refuses the input.
typedef const char* Reject;

// Gives memory that is freed after the reply. Results may point into it, or into the arguments.
static void* allocate(size_t size);

[[noreturn]] static void die(const char* cause) {
  fprintf(stderr, "adapter: %s\n", cause);
  exit(EXIT_FAILURE);
}

static Reject rs_seal(bool pipe, Contents contents, Bytes* record) {
  die("rs.seal is not connected");  // TODO
}

static Reject rs_open(Bytes record, Contents* contents) {
  die("rs.open is not connected");  // TODO
}

static Reject rs_deliver(uint64_t seq, Bytes record, Contents* contents) {
  die("rs.deliver is not connected");  // TODO
}

static Reject msg_frame(Bytes value, Bytes* bytes) {
  constexpr size_t LENGTH_ROOM = 22;  // An example: call your own code instead.
  uint8_t* frame = allocate(LENGTH_ROOM + value.size);
  size_t start = (size_t)snprintf((char*)frame, LENGTH_ROOM, "%zu:", value.size);
  memcpy(frame + start, value.data, value.size);
  *bytes = (Bytes){frame, start + value.size};
  return nullptr;
}

static Reject msg_unframe(Bytes bytes, Bytes* value, Bytes* rest) {
  die("msg.unframe is not connected");  // TODO
}

static Reject msg_encode(Message message, Bytes* bytes) {
  die("msg.encode is not connected");  // TODO
}

static Reject msg_decode(Bytes bytes, Message* message) {
  die("msg.decode is not connected");  // TODO
}

static Reject msg_validate(Message message) {
  die("msg.validate is not connected");  // TODO: return "why" if it is invalid, or else nullptr.
}

static Reject relay_encode(Bytes author, Bytes session, Message message, Bytes* bytes) {
  die("relay.encode is not connected");  // TODO
}

static Reject relay_decode(Bytes bytes, Bytes* author, Bytes* session, Message* message) {
  die("relay.decode is not connected");  // TODO
}

static Reject line_read(Bytes bytes, CarriedList* messages) {
  die("line.read is not connected");  // TODO
}

static Reject line_write(CarriedList messages, Bytes* bytes) {
  die("line.write is not connected");  // TODO: leave out refused messages.
}

static Reject file_read(Bytes bytes, const char** state, CarriedList* messages) {
  die("file.read is not connected");  // TODO: the state is "whole" or "damaged".
}

static Reject file_write(uint32_t interval, bool ended, CarriedList messages, Bytes* bytes) {
  die("file.write is not connected");  // TODO: leave out refused messages.
}

// The rest speaks the protocol, and needs no change.

typedef struct Block {
  struct Block* next;
  void* memory;
} Block;

static Block* blocks;  // What the current request has allocated.
static char* unread;   // The rest of the request line.

static void* allocate(size_t size) {
  Block* block = malloc(sizeof *block);
  void* memory = malloc(size ? size : 1);  // No slack, so that a sanitizer sees any overrun.
  if (!block || !memory) die("out of memory");
  *block = (Block){blocks, memory};
  blocks = block;
  return memory;
}

static void free_blocks() {
  for (Block* next; blocks; blocks = next) {
    next = blocks->next;
    free(blocks->memory);
    free(blocks);
  }
}

static const char* read_token() {
  if (!*unread) die("an argument is missing");
  char* token = unread;
  while (*unread && *unread != ' ') unread++;
  if (*unread) *unread++ = '\0';
  return token;
}

static Bytes read_bytes() {
  const char* hex = read_token();
  size_t size = strspn(hex, "0123456789abcdef") / 2;
  if (hex[2 * size] && strcmp(hex, "-") != 0) die("an argument is not lower-case hex");
  uint8_t* data = allocate(size);
  for (size_t i = 0; i < size; i++) {
    data[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, nullptr, 16);
  }
  return (Bytes){data, size};
}

static size_t count_groups(size_t width) {
  size_t spaces = 0;
  for (const char* c = unread; *c; c++) spaces += *c == ' ';
  return (spaces + 1) / width;
}

static Contents read_contents() {
  Bytes payload = read_bytes();
  size_t count = count_groups(2);
  Header* headers = allocate(count * sizeof *headers);
  for (size_t i = 0; i < count; i++) {
    headers[i].name = read_bytes();
    headers[i].value = read_bytes();
  }
  return (Contents){payload, headers, count};
}

static Message read_message(bool with_numbers) {
  Message m = {};
  if (with_numbers) {
    m.seq = strtoull(read_token(), nullptr, 10);
    m.height = strtoll(read_token(), nullptr, 10);
  }
  Bytes* fields[] = {&m.from, &m.topic, &m.kind, &m.ref, &m.body};
  for (size_t i = 0; i < 5; i++) *fields[i] = read_bytes();
  return m;
}

static uint64_t read_number(bool* present) {
  const char* token = read_token();
  *present = strcmp(token, "-") != 0;
  return strtoull(token, nullptr, 10);
}

static CarriedList read_carried(bool line) {
  size_t count = count_groups(line ? 3 : 5);
  Carried* items = allocate(count * sizeof *items);
  for (Carried* m = items; m < items + count; m++) {
    *m = (Carried){.key = read_bytes()};
    if (!line) m->sequence = read_number(&m->has_sequence);
    if (!line) m->shard = read_number(&m->has_shard);
    m->time = (int64_t)read_number(&m->has_time);
    m->payload = read_bytes();
  }
  return (CarriedList){items, count};
}

// Starts the reply, and says whether its fields should follow.
static bool write_status(const char* id, Reject reject) {
  printf("%s %s", id, reject ? "reject " : "ok");
  for (const char* c = reject; c && *c; c++) putchar(*c == '\n' ? ' ' : *c);
  return !reject;
}

static void write_bytes(Bytes bytes) {
  fputs(bytes.size ? " " : " -", stdout);
  for (size_t i = 0; i < bytes.size; i++) printf("%02x", bytes.data[i]);
}

static void write_contents(Contents contents) {
  write_bytes(contents.payload);
  for (size_t i = 0; i < contents.header_count; i++) {
    write_bytes(contents.headers[i].name);
    write_bytes(contents.headers[i].value);
  }
}

static void write_message(Message m) {
  printf(" %" PRIu64 " %" PRId64, m.seq, m.height);
  Bytes fields[] = {m.from, m.topic, m.kind, m.ref, m.body};
  for (size_t i = 0; i < 5; i++) write_bytes(fields[i]);
}

static void write_carried(CarriedList messages, bool line) {
  for (size_t i = 0; i < messages.count; i++) {
    Carried m = messages.items[i];
    write_bytes(m.key);
    printf(m.has_sequence ? " %" PRIu64 : " -", m.sequence);
    printf(m.has_shard ? " %" PRIu64 : " -", m.shard);
    printf(m.has_time ? " %" PRId64 : " -", m.time);
    if (line) printf(m.has_time ? " %" PRIu32 : " -", m.nanoseconds);
    write_bytes(m.payload);
  }
}

static void answer(const char* id, const char* operation) {
  Bytes first = {}, second = {};
  Contents contents = {};
  Message message = {};
  CarriedList messages = {};
  if (strcmp(operation, "hello") == 0) {
    Reject reject = strcmp(read_token(), "1") == 0 ? nullptr : "this adapter speaks version 1";
    if (write_status(id, reject)) fputs(" " NAME " " OPERATIONS " large-requests", stdout);
  } else if (strcmp(operation, "rs.seal") == 0) {
    bool pipe = strcmp(read_token(), "pipe") == 0;
    if (write_status(id, rs_seal(pipe, read_contents(), &first))) write_bytes(first);
  } else if (strcmp(operation, "rs.open") == 0) {
    if (write_status(id, rs_open(read_bytes(), &contents))) write_contents(contents);
  } else if (strcmp(operation, "rs.deliver") == 0) {
    uint64_t seq = strtoull(read_token(), nullptr, 10);
    if (write_status(id, rs_deliver(seq, read_bytes(), &contents))) write_contents(contents);
  } else if (strcmp(operation, "msg.frame") == 0) {
    if (write_status(id, msg_frame(read_bytes(), &first))) write_bytes(first);
  } else if (strcmp(operation, "msg.unframe") == 0) {
    if (!write_status(id, msg_unframe(read_bytes(), &first, &second))) return;
    write_bytes(first);
    write_bytes(second);
  } else if (strcmp(operation, "msg.encode") == 0) {
    if (write_status(id, msg_encode(read_message(true), &first))) write_bytes(first);
  } else if (strcmp(operation, "msg.decode") == 0) {
    if (write_status(id, msg_decode(read_bytes(), &message))) write_message(message);
  } else if (strcmp(operation, "msg.validate") == 0) {
    write_status(id, msg_validate(read_message(false)));
  } else if (strcmp(operation, "relay.encode") == 0) {
    Bytes author = read_bytes(), session = read_bytes();
    Reject reject = relay_encode(author, session, read_message(true), &first);
    if (write_status(id, reject)) write_bytes(first);
  } else if (strcmp(operation, "relay.decode") == 0) {
    if (!write_status(id, relay_decode(read_bytes(), &first, &second, &message))) return;
    write_bytes(first);
    write_bytes(second);
    write_message(message);
  } else if (strcmp(operation, "line.read") == 0) {
    if (write_status(id, line_read(read_bytes(), &messages))) write_carried(messages, true);
  } else if (strcmp(operation, "line.write") == 0) {
    if (write_status(id, line_write(read_carried(true), &first))) write_bytes(first);
  } else if (strcmp(operation, "file.read") == 0) {
    const char* state = "-";
    if (!write_status(id, file_read(read_bytes(), &state, &messages))) return;
    printf(" %s", state);
    write_carried(messages, false);
  } else if (strcmp(operation, "file.write") == 0) {
    uint32_t interval = (uint32_t)strtoul(read_token(), nullptr, 10);
    bool ended = strcmp(read_token(), "ended") == 0;
    Reject reject = file_write(interval, ended, read_carried(false), &first);
    if (write_status(id, reject)) write_bytes(first);
  } else {
    printf("%s error unknown operation %s", id, operation);
  }
}

int main() {
  char* line = nullptr;
  size_t capacity = 0;
  while (getline(&line, &capacity, stdin) > 0) {
    line[strcspn(line, "\r\n")] = '\0';
    unread = line;
    const char* id = read_token();
    answer(id, read_token());
    putchar('\n');
    fflush(stdout);
    free_blocks();
  }
  free(line);
  return ferror(stdin) ? EXIT_FAILURE : EXIT_SUCCESS;
}
