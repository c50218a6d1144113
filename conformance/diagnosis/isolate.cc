#include "diagnosis/isolate.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/content.h"
#include "support/split.h"

namespace wirecheck {
namespace {

// A longer value is edited only within half this many bytes of each end.
constexpr std::size_t kMaxEditedByteCount = 48;
// With more values than this, only half as many at each end of the request are edited.
constexpr std::size_t kMaxEditedValueCount = 16;
constexpr std::size_t kMaxBatchRequestCount = 256;
constexpr std::size_t kMaxBatchSize = 1 << 20;
constexpr std::size_t kMaxTotalSize = 16 << 20;

// A candidate is built only when it is sent, because a request can have megabytes.
struct Edit {
  // The number of bytes that change, or the difference between two numbers.
  std::uint64_t distance;
  // Decides between edits of one distance.
  enum class Kind : std::uint8_t { number, resize_long, replace, resize, reset } kind;
  std::function<Values()> apply;
};

// Returns the indices below `count`, or the first and the last `max_count / 2`, in descending
// order.
std::vector<std::size_t> get_outer_indices(std::size_t count, std::size_t max_count) {
  std::vector<std::size_t> indices;
  for (std::size_t index = count; index-- > 0;) {
    indices.push_back(index);
    if (indices.size() == max_count / 2) index = std::min(index, max_count / 2);
  }
  return indices;
}

class EditList {
 public:
  explicit EditList(const Values& values, const Shape& shape) : values_(values) {
    for (const std::size_t index : get_outer_indices(values.size(), kMaxEditedValueCount)) {
      const Field& field = shape.field_at(index);
      if (field.type == Type::word) {
        for (const Bytes word : field.words) add_value(1, Edit::Kind::reset, index, word);
      } else if (!field.is_token() || !add_number_edits(index)) {
        add_byte_edits(index);
      }
      add_value(values[index].size() + 1, Edit::Kind::reset, index, shape.plain_at(index));
    }
    const std::size_t row_count = shape.rows_in(values.size());
    for (std::size_t count = 1; count <= row_count; count *= 2) {
      const std::size_t end = values.size() - (count * shape.row_size());
      const bool is_long = values.size() > kMaxEditedValueCount;
      edits.push_back({count, is_long ? Edit::Kind::resize_long : Edit::Kind::reset,
                       [&values, end] { return Values(values.begin(), values.begin() + end); }});
    }
    std::ranges::stable_sort(edits, {},
                             [](const Edit& edit) { return std::pair(edit.distance, edit.kind); });
  }

  std::vector<Edit> edits;

 private:
  void add_splice(std::uint64_t distance, Edit::Kind kind, std::size_t index, std::size_t offset,
                  std::size_t size, const std::string& replacement) {
    edits.push_back({distance, kind, [=, &values = values_] {
                       Values edited = values;
                       edited[index].replace(offset, size, replacement);
                       return edited;
                     }});
  }

  void add_value(std::uint64_t distance, Edit::Kind kind, std::size_t index, Bytes value) {
    add_splice(distance, kind, index, 0, std::string::npos, std::string(value));
  }

  // Returns false if the value is no number, as it need not be inside an encoding.
  bool add_number_edits(std::size_t index) {
    const auto add_steps = [&]<class Number>(std::optional<Number> number) {
      if (!number || std::to_string(*number) != values_[index]) return false;
      for (int bit = 0; bit < 64; ++bit) {
        const std::uint64_t step = std::uint64_t{1} << bit;
        // A builtin, because the standard library has no checked arithmetic.
        if (Number lower = 0; !__builtin_sub_overflow(*number, step, &lower))
          add_value(bit + 1, Edit::Kind::number, index, std::to_string(lower));
        if (Number higher = 0; !__builtin_add_overflow(*number, step, &higher))
          add_value(bit + 1, Edit::Kind::number, index, std::to_string(higher));
      }
      return true;
    };
    return add_steps(parse_number<std::int64_t>(values_[index])) ||
           add_steps(parse_number<std::uint64_t>(values_[index]));
  }

  void add_byte_edits(std::size_t index) {
    const std::string& value = values_[index];
    const std::size_t size = value.size();
    // A value that is still long after shrinking probably fails because of its size.
    const Edit::Kind resize =
        size > kMaxEditedByteCount ? Edit::Kind::resize_long : Edit::Kind::resize;
    for (std::size_t count = 1; count <= size; count *= 2) {
      add_splice(count, resize, index, size - count, count, "");
      add_splice(count, resize, index, 0, count, "");
    }
    add_splice(1, resize, index, size, 0, "a");
    for (const std::size_t offset : get_outer_indices(size, kMaxEditedByteCount)) {
      for (const int byte : {int{'a'}, value[offset] + 1, value[offset] - 1})
        add_splice(1, Edit::Kind::replace, index, offset, 1, {static_cast<char>(byte)});
      add_splice(1, Edit::Kind::resize, index, offset, 1, "");
      // A whole UTF-8 sequence.
      for (std::size_t count = 2; count <= 4 && offset + count <= size; ++count)
        add_splice(count, Edit::Kind::replace, index, offset, count, "a");
    }
  }

  const Values& values_;
};

// An edit that merely adds another format error passes for a reason that explains nothing.
void move_valid_requests_first(std::vector<Request>& requests) {
  std::ranges::stable_partition(requests, [](const Request& request) {
    return Content(request).flaw.empty() && request.reference_answer().status == Status::ok;
  });
}

}  // namespace

std::optional<Request> find_nearest_passing(const Request& failing, std::size_t max_request_count,
                                            const FindFirstPassing& find_first_passing) {
  const Content content(failing);
  // An edit of the decoded values keeps the encoding valid. If the encoding has an error, or a form
  // that encoding the values again would lose, that may be the cause: its own bytes are edited.
  const bool is_canonical = content.flaw.empty() && content.assemble(content.values) == failing;
  const EditList list = is_canonical ? EditList(content.values, content.shape)
                                     : EditList(failing.arguments, failing.operation->arguments);

  std::vector<Request> batch;
  std::size_t batch_size = 0, total_size = 0, request_count = 0;
  const auto send_batch = [&]() -> std::optional<Request> {
    const std::vector<Request> sent = std::exchange(batch, {});
    total_size += std::exchange(batch_size, 0);
    return find_first_passing(sent).transform([&](std::size_t index) { return sent[index]; });
  };
  for (const Edit& edit : list.edits) {
    if (request_count + 1 >= max_request_count || total_size >= kMaxTotalSize) break;
    Request candidate =
        is_canonical ? content.assemble(edit.apply()) : Request{failing.operation, edit.apply()};
    if (candidate == failing || find_flaw(candidate) || std::ranges::contains(batch, candidate))
      continue;
    ++request_count;
    batch_size += candidate.size();
    batch.push_back(std::move(candidate));
    if (batch.size() < kMaxBatchRequestCount && batch_size < kMaxBatchSize) continue;
    move_valid_requests_first(batch);
    if (std::optional<Request> passing = send_batch()) return passing;
  }
  move_valid_requests_first(batch);
  // The last resort is a default request of the operation.
  for (Request& candidate : specimens_of(*failing.operation)) {
    if (candidate != failing && request_count++ < max_request_count)
      batch.push_back(std::move(candidate));
  }
  return send_batch();
}

}  // namespace wirecheck
