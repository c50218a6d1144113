// Each kind of invalid input at a large size, where an implementation may take a separate code path
// that validates less.
#include <set>

#include "cases/fixed.h"

namespace wirecheck {
namespace {

using Mutation = std::function<Request(const Content&)>;

// A mutation that causes one error at both probe sizes causes it at the large size too. The sizes
// differ in their number of digits, and are equal modulo 3, so that base64 pads them alike.
constexpr std::size_t kLargeSize = 1'100'000, kProbeSize = 11, kSecondProbeSize = 101;
// Covers the longest header of any format, with the start of its first record.
constexpr std::size_t kHeadSize = 170;
constexpr std::size_t kTailSize = 4;
// A default value of three bytes with its length prefix.
constexpr std::size_t kShortFieldSize = 5;

// Returns mutations that set one decoded field, other than `bulk_index`, to an invalid value.
std::vector<Mutation> make_field_mutations(const Content& content, std::size_t bulk_index) {
  std::vector<Mutation> mutations;
  for (std::size_t index = 0; index < content.values.size(); ++index) {
    if (index == bulk_index || !content.is_encoded(index)) continue;
    for (const char* value : {"", "x", "01", "99999999999999999999", "\xFF", "A", " a", "1|1"})
      mutations.emplace_back([=](const Content& valid) { return valid.with(index, value); });
    if (index + content.shape.row_size() >= content.values.size()) continue;
    mutations.emplace_back([=](const Content& valid) {
      return valid.with(index, valid.values[index + valid.shape.row_size()]);
    });
  }
  return mutations;
}

// Returns mutations of the encoded bytes at each distance below `range` from their start or end.
std::vector<Mutation> make_byte_mutations(std::size_t range, bool from_end) {
  std::vector<Mutation> mutations;
  const auto add_splice = [&](std::size_t distance, std::size_t removed_count, Bytes inserted) {
    mutations.emplace_back([=](const Content& valid) {
      Request request = valid.assemble(valid.values);
      std::string& bytes = request.arguments.back();
      const std::size_t offset = std::min(distance, bytes.size());
      bytes.replace(from_end ? bytes.size() - offset : offset, removed_count, inserted);
      return request;
    });
  };
  for (std::size_t distance = 0; distance < range; ++distance) {
    for (const Bytes byte : {Bytes("B"), Bytes("\xFF"), Bytes("\0", 1), Bytes("")})
      add_splice(distance, 1, byte);
    for (const Bytes byte : {"0", "-"}) add_splice(distance, 0, byte);
    add_splice(distance, kShortFieldSize, "");
  }
  mutations.emplace_back([](const Content& valid) {
    Request request = valid.assemble(valid.values);
    std::erase(request.arguments.back(), ':');
    return request;
  });
  return mutations;
}

}  // namespace

void FixedCases::add_large_invalid_inputs(std::span<const Site> bulk_sites) {
  // The format errors that have a case, each with whether it is at the end of the input.
  std::set<std::pair<std::string_view, bool>> covered;
  for (const Site& site : bulk_sites) {
    if (site.content->operation->encoding() == nullptr) return;
    const Content probe(site.with(telling_text(kProbeSize, 0)));
    const Content second_probe(site.with(telling_text(kSecondProbeSize, 0)));
    const auto add_new_errors = [&](const std::vector<Mutation>& mutations, bool at_end) {
      for (const Mutation& mutate : mutations) {
        const std::string_view error = Content(mutate(probe)).flaw;
        if (error.empty() || covered.contains({error, at_end}) ||
            Content(mutate(second_probe)).flaw != error)
          continue;
        covered.emplace(error, at_end);
        singles_.emplace_back(
            [=] { return mutate(Content(site.with(telling_text(kLargeSize, 0)))); });
      }
    };
    add_new_errors(make_byte_mutations(kTailSize, /*from_end=*/true), /*at_end=*/true);
    add_new_errors(make_field_mutations(probe, site.indexes[0]), /*at_end=*/false);
    add_new_errors(make_byte_mutations(kHeadSize, /*from_end=*/false), /*at_end=*/false);
  }
}

}  // namespace wirecheck
