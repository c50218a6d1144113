#include "runner/process.h"

#include <fmt/format.h>

#include <cstring>
#include <span>
#include <utility>

#include "support/escape.h"
#include "support/interrupt.h"
#include "support/system.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

constexpr std::size_t kReadSize = 256 << 10;
constexpr std::size_t kErrorTailSize = 2000;
constexpr std::uint64_t kTickMilliseconds = 20;
constexpr Seconds kGrace{0.5};

int live_processes = 0;

template <class Handle>
Process& owner_of(Handle* handle) {
  return *static_cast<Process*>(handle->loop->data);
}
uv_stream_t* stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

void close_handle(uv_handle_t* handle, void* /*unused*/ = nullptr) {
  if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
}

// In a process group of its own, which one signal ends.
int start(uv_loop_t& loop, uv_process_t& process, std::vector<std::string> command,
          std::span<uv_stdio_container_t> stdio, uv_exit_cb on_exit) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  const uv_process_options_t options{.exit_cb = on_exit,
                                     .file = words[0],
                                     .args = words.data(),
                                     .flags = UV_PROCESS_DETACHED,
                                     .stdio_count = static_cast<int>(stdio.size()),
                                     .stdio = stdio.data()};
  return uv_spawn(&loop, &process, &options);
}

}  // namespace

Process::Process(std::vector<std::string> command) {
  system::adopt_orphans();
  if (const int error = uv_loop_init(&loop_)) throw UserError(uv_strerror(error));
  loop_.data = this;
  ++live_processes;
  try {
    spawn(command);
  } catch (...) {
    release();
    throw;
  }
  uv_read_start(
      stream(output_pipe_),
      [](uv_handle_t* pipe, std::size_t, uv_buf_t* room) {
        *room = owner_of(pipe).room_for_output();
      },
      [](uv_stream_t* pipe, ssize_t size, const uv_buf_t*) {
        Process& process = owner_of(pipe);
        if (size >= 0) {
          process.received_ += size;
          return;
        }
        process.output_closed_ = true;
        process.on_part_ended();
      });
  error_chunk_.resize(64 << 10);
  uv_read_start(
      stream(error_pipe_),
      [](uv_handle_t* pipe, std::size_t, uv_buf_t* room) {
        std::string& chunk = owner_of(pipe).error_chunk_;
        *room = uv_buf_init(chunk.data(), chunk.size());
      },
      [](uv_stream_t* pipe, ssize_t size, const uv_buf_t* chunk) {
        if (size > 0) owner_of(pipe).keep_error(Bytes(chunk->base, size));
        if (size < 0) owner_of(pipe).error_closed_ = true;
      });
  uv_timer_init(&loop_, &tick_);
  post_guard();
}

void Process::spawn(std::vector<std::string>& command) {
  const auto check = [&](int error) {
    if (error == 0) return;
    const bool unsplit = command[0].contains(' ');
    throw UserError(fmt::format("cannot start {}: {}{}", quote(command[0]), uv_strerror(error),
                                unsplit ? " (give the command as separate words)" : ""));
  };
  // Real pipes, not libuv's usual sockets, on which opening /dev/stdin fails.
  uv_stdio_container_t stdio[3];
  uv_pipe_t* const ours[] = {&input_pipe_, &output_pipe_, &error_pipe_};
  for (int i = 0; i < 3; ++i) {
    uv_file ends[2];
    check(uv_pipe(ends, 0, 0));
    if (ours[i] != &error_pipe_) system::widen_pipe(ends[0]);
    if (ours[i] != &input_pipe_) std::swap(ends[0], ends[1]);
    stdio[i] = {UV_INHERIT_FD, {.fd = ends[0]}};
    uv_pipe_init(&loop_, ours[i], 0);
    uv_pipe_open(ours[i], ends[1]);
  }
  const int error = start(loop_, child_, command, stdio,
                          [](uv_process_t* child, std::int64_t status, int signal) {
                            owner_of(child).on_exit(status, signal);
                          });
  for (const uv_stdio_container_t& theirs : stdio) system::close(theirs.data.fd);
  check(error);
}

// Nothing here runs after SIGKILL. So a shell waits on a pipe that closes when this process is
// gone, and then ends the adapter. Where there is no shell, the adapter goes unguarded.
void Process::post_guard() {
  const std::string script = fmt::format("read _; kill -s KILL -- -{}", child_.pid);
  uv_pipe_init(&loop_, &guard_pipe_, 0);
  uv_stdio_container_t input{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_READABLE_PIPE),
                             {.stream = stream(guard_pipe_)}};
  const auto on_exit = [](uv_process_t* guard, std::int64_t, int) {
    owner_of(guard).guarded_ = false;
  };
  guarded_ = start(loop_, guard_, {"/bin/sh", "-c", script}, {&input, 1}, on_exit) == 0;
}

Process::~Process() {
  if (!exited_) system::kill_group(child_.pid);
  if (guarded_) system::kill_group(guard_.pid);
  uv_read_stop(stream(output_pipe_));
  while (!exited_ || guarded_) uv_run(&loop_, UV_RUN_ONCE);
  release();
}

void Process::release() {
  uv_walk(&loop_, close_handle, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
  if (--live_processes == 0) system::kill_orphans();
}

void Process::write(std::string bytes) {
  Write& pending = writes_.emplace_back(uv_write_t{}, std::move(bytes));
  const uv_buf_t buffer = uv_buf_init(pending.bytes.data(), pending.bytes.size());
  // Writes finish in order.
  const auto done = [](uv_write_t* request, int) { owner_of(request->handle).writes_.pop_front(); };
  if (uv_write(&pending.request, stream(input_pipe_), &buffer, 1, done) != 0) writes_.pop_back();
}

void Process::close_input() { close_handle(reinterpret_cast<uv_handle_t*>(&input_pipe_)); }

void Process::wait() {
  check_interrupt();
  uv_update_time(&loop_);
  uv_timer_start(&tick_, [](uv_timer_t*) {}, kTickMilliseconds, kTickMilliseconds);
  uv_run(&loop_, UV_RUN_ONCE);
}

std::optional<Bytes> Process::peek_line() {
  const Bytes received(output_.data(), received_);
  scanned_ = std::min(received.find('\n', scanned_), received_);
  if (scanned_ == received_) return std::nullopt;
  return received.substr(consumed_, scanned_ - consumed_);
}

uv_buf_t Process::room_for_output() {
  if (consumed_ > 0) {
    std::memmove(output_.data(), output_.data() + consumed_, received_ - consumed_);
    received_ -= consumed_;
    scanned_ -= consumed_;
    consumed_ = 0;
  }
  if (output_.size() < received_ + kReadSize) output_.resize(received_ + kReadSize);
  return uv_buf_init(output_.data() + received_, kReadSize);
}

void Process::keep_error(Bytes bytes) {
  error_tail_ += bytes;
  if (error_tail_.size() > kErrorTailSize)
    error_tail_.erase(0, error_tail_.size() - kErrorTailSize);
}

std::string Process::take_error_tail() {
  serve();
  return std::exchange(error_tail_, {});
}

void Process::on_exit(std::int64_t status, int signal) {
  exited_ = true;
  exit_status_ = status;
  exit_signal_ = signal;
  // Whatever it left running may hold the pipes open.
  system::kill_group(child_.pid);
  on_part_ended();
}

void Process::on_part_ended() { end_of_grace_ = after(kGrace); }

bool Process::ended() const {
  return (exited_ && output_closed_ && error_closed_) ||
         (end_of_grace_ && Clock::now() > *end_of_grace_);
}

std::string Process::how_it_ended() const {
  if (!exited_) return "closed its standard output";
  if (exit_signal_ == 0) return fmt::format("exited with status {}", exit_status_);
  return fmt::format("was killed by signal {} ({})", exit_signal_, strsignal(exit_signal_));
}

}  // namespace wirecheck
