// A child process behind three pipes, read line by line with bounded time and memory.
#pragma once

#include <uv.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "support/clock.h"
#include "wirecheck/bytes.h"

namespace wirecheck {

class Process {
 public:
  // Throws a UserError if it cannot be started.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, and all that it started.
  ~Process();

  // Never blocks: what the pipe cannot take yet is written during wait().
  void write(std::string bytes);
  void close_input();

  // Returns when something has happened, and soon in any case. Throws Interrupted.
  void wait();
  // The same, but at once.
  void serve() { uv_run(&loop_, UV_RUN_NOWAIT); }

  // The next whole line received, without its LF. It stays next until drop_line(), and the view
  // lasts until wait().
  std::optional<Bytes> peek_line();
  void drop_line() { consumed_ = ++scanned_; }
  // What has been received behind the last whole line. REQUIRES: peek_line() gave nothing.
  Bytes unfinished_line() const { return {output_.data() + consumed_, received_ - consumed_}; }

  // Whether no more output can come.
  bool ended() const;
  bool has_exited() const { return exited_; }
  bool exited_cleanly() const { return exited_ && exit_status_ == 0 && exit_signal_ == 0; }
  // "exited with status 1", and the like. REQUIRES: ended().
  std::string how_it_ended() const;
  // The end of what it has written to standard error since the last call.
  std::string take_error_tail();

 private:
  struct Write {
    uv_write_t request;
    std::string bytes;
  };

  void spawn(std::vector<std::string>& command);
  void post_guard();
  uv_buf_t room_for_output();
  void keep_error(Bytes bytes);
  void on_exit(std::int64_t status, int signal);
  void on_part_ended();
  void release();

  uv_loop_t loop_{};
  uv_process_t child_{};
  uv_pipe_t input_pipe_{}, output_pipe_{}, error_pipe_{};
  uv_process_t guard_{};
  uv_pipe_t guard_pipe_{};
  bool guarded_ = false;
  uv_timer_t tick_{};
  std::deque<Write> writes_;

  // [consumed_, received_) of output_ is unread, and holds no LF before scanned_.
  std::string output_;
  std::size_t consumed_ = 0, scanned_ = 0, received_ = 0;
  std::string error_chunk_;
  std::string error_tail_;

  bool exited_ = false, output_closed_ = false, error_closed_ = false;
  std::int64_t exit_status_ = 0;
  int exit_signal_ = 0;
  // When to stop waiting for the rest of the ending, once it has exited or closed its output.
  std::optional<Clock::time_point> end_of_grace_;
};

}  // namespace wirecheck
