// The ladders of sizes, counts and numbers.
#include <fmt/format.h>

#include <algorithm>

#include "cases/fixed.h"
#include "core/protocol.h"
#include "generator/choices.h"
#include "generator/content.h"
#include "generator/texts.h"
#include "support/characters.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

// Downwards, so that a shorter case follows a longer one: all up to `dense`, and then both sides of
// each power of two and of ten.
std::vector<std::uint64_t> ladder(std::uint64_t dense, std::uint64_t top) {
  std::vector<std::uint64_t> rungs;
  for (std::uint64_t rung = 0; rung <= dense; ++rung) rungs.push_back(rung);
  for (const unsigned base : {2, 10}) {
    for (__uint128_t power = base; power - 1 <= top; power *= base) {
      for (const __uint128_t rung : {power - 1, power, power + 1}) {
        if (rung <= top) rungs.push_back(static_cast<std::uint64_t>(rung));
      }
    }
  }
  std::ranges::sort(rungs, std::greater());
  rungs.erase(std::unique(rungs.begin(), rungs.end()), rungs.end());
  return rungs;
}

std::string repeated(Bytes motif, std::size_t size) {
  std::string text;
  while (text.size() + motif.size() <= size) text += motif;
  return text;
}

// What a check that stops early would miss.
std::string with_late(Bytes needle, std::string text) {
  return text.replace(text.size() - needle.size() - 1, needle.size(), needle);
}

}  // namespace

void FixedCases::add_numbers(const Site& site) {
  static const auto numbers = [] {
    std::vector<std::string> all;
    for (const std::uint64_t rung : ladder(10, UINT64_MAX)) all.push_back(std::to_string(rung));
    for (const std::uint64_t rung : ladder(0, 1ULL << 63)) all.push_back(fmt::format("-{}", rung));
    // An overflow check goes digit by digit, so each last digit counts, in the last decades.
    for (const int bits : {31, 32, 63, 64}) {
      for (int off = -20; off <= 20; ++off) {
        const __int128_t number = (__int128_t{1} << bits) + off;
        all.insert(all.end(), {fmt::to_string(number), fmt::to_string(-number)});
      }
    }
    return all;
  }();
  add_each(site, numbers);
  // Only where it is spelled out can it be spelled otherwise.
  const std::size_t index = site.indexes[0];
  if (!site.content->is_encoded(index) ||
      !std::ranges::contains(Content(site.with("x")).values, "x"))
    return;
  add_each(site, gen::samples());
  add(3 * 128, [site](std::size_t i) {
    return site.with(std::string("12").insert(i % 3, 1, static_cast<char>(i / 3)));
  });
}

void FixedCases::add_sizes(const Site& site) {
  static const std::vector<std::uint64_t> sizes = ladder(130, 65'537);
  const std::size_t seed = size_;
  if (const std::size_t most = site.field().most; most < SIZE_MAX)
    return add(most + 1, [=](std::size_t i) { return site.with(telling_text(most - i, seed)); });
  const auto add_one = [&](const auto& make) {
    singles_.emplace_back([site, make] { return site.with(make()); });
  };
  if (site.field().bulk) {
    // The size of a line rises nearly in step with that of the field, so a few tries give the
    // limit.
    add_one([=] {
      const auto line_size = [&](std::size_t size) {
        return line_size_bound(site.with(std::string(size, 'a')));
      };
      constexpr std::size_t kLimit = kMaxRequestSize - 100, kStep = 90'000;
      std::size_t most =
          (kLimit - line_size(0)) * kStep / (line_size(2 * kStep) - line_size(kStep));
      for (std::size_t now = line_size(most); now > kLimit; now = line_size(most))
        most -= (now - kLimit + 1) / 2;
      return telling_text(most, seed);
    });
    add_one([=] { return with_late("\n", telling_text(kDefaultMaxSize, seed)); });
  } else {
    add_one([=] { return telling_text(kDefaultMaxSize, seed); });
  }
  // A whole number of blocks, of any size that is usual.
  for (const std::size_t size : {3 << 16, 120'000})
    add_one([=] { return telling_text(size, seed); });
  if (site.field().bulk) {
    add_whole_blocks(site);
    for (const std::size_t size : {100'000, 1'000'000})
      add_one([=] { return telling_text(size, seed); });
  }
  for (const Bytes needle : {"\n", "\xFF", "\r", ":", "A"}) {
    add_one([=] { return with_late(needle, telling_text(70'000, seed)); });
  }
  // One byte over a usual limit, but within it if the text is trimmed, decoded or normalised first.
  for (std::size_t size = 33; size <= 4097; size = (2 * size) - 1) {
    for (const Bytes end : {"\r\n", " ", "%41", "\\n", "&lt;", "e\u0301", "\uFEFF"})
      add_one([=] { return telling_text(size - end.size(), seed).append(end); });
  }
  // Some character lies across every boundary of a block.
  add_one([] { return "a" + repeated("\u20AC", 140'000); });
  add_one([] { return "a" + repeated("\U0001F600", 70'000); });
  add_one([=] {
    Choices choices(seed, kDefaultMaxSize);
    return gen::text_from(choices, "", 70'000);
  });
  // Long runs are what a recursive or backtracking matcher cannot take.
  for (const Bytes motif : {" ", "0", "a\n", "\xFF", "\r\n", "%41", "\\n"})
    add_one([=] { return "a" + repeated(motif, 20'000) + "a"; });
  add_one([] { return repeated(" ", 5000) + "a" + repeated("\u3000", 5000); });
  add_singles();
  add(sizes.size(), [=](std::size_t i) { return site.with(telling_text(sizes[i], seed)); });
}

// The same for the encoding: in all, and behind a prefix of four. One that ends short of that,
// where padding fills the last block, is also sent with more behind it.
void FixedCases::add_whole_blocks(const Site& site) {
  const bool reads = site.content->operation->encoding() != nullptr;
  const auto encoded = [site, reads](std::size_t size) {
    const Request request = site.with(telling_text(size, 0));
    const Values values = reads ? request.arguments : request.reference_answer().fields;
    return values.empty() ? std::string() : values.back();
  };
  const auto filling = [encoded](std::size_t target) {
    std::size_t size = target;
    for (std::size_t now = encoded(size).size(); now > target; now = encoded(size).size())
      size -= std::max<std::size_t>((now - target) * 3 / 4, 1);
    return size;
  };
  if (encoded(1).empty()) return;
  for (const std::size_t target : {3 << 16, 120'000, (1 << 18) + 4, 160'004}) {
    singles_.emplace_back([=] { return site.with(telling_text(filling(target), 0)); });
  }
  for (const std::size_t target : {(1 << 16) + 4, 1 << 16, 12'004}) {
    if (!reads) break;
    singles_.emplace_back([=] {
      Request request = site.with(telling_text(filling(target) - 1, 0));
      std::string& bytes = request.arguments.back();
      bytes += bytes.substr(bytes.size() - 12, 8);
      return request;
    });
  }
}

// Every field as short as it can be.
void FixedCases::add_least(const std::shared_ptr<const Content>& content) {
  singles_.emplace_back([content] {
    Values values = content->values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Field& field = content->field_at(i);
      if (field.type != Type::word) values[i] = field.is_token() ? std::to_string(field.least) : "";
    }
    return content->assemble(values);
  });
}

void FixedCases::add_large(const Site& site) {
  singles_.emplace_back([site] { return site.with(telling_text((1 << 24) + 1000, 0)); });
}

void FixedCases::add_counts(const std::shared_ptr<const Content>& content) {
  if (content->rows() == 0) return;
  const auto with_rows = [content](std::size_t count) {
    Values values = content->values;
    content->shape.pad(values, count);
    return values;
  };
  static const std::vector<std::uint64_t> counts = ladder(20, 1025);
  singles_.emplace_back([=] { return content->assemble(with_rows(10'050)); });
  // A table of whitespace can have a stray entry anywhere among the scripts that have some.
  for (char32_t first = 0x100; first < 0x3100; first += 0x100) {
    singles_.emplace_back([=] {
      Values values = with_rows(0x100);
      for (char32_t i = 0; i < 0x100; ++i) {
        const std::string edge = to_utf8(first + i);
        if (!has_outer_whitespace(edge))
          values[values.size() - 1 - (i * content->shape.row_size())] = edge + "a" + edge;
      }
      return content->assemble(values);
    });
  }
  // The last row alone calls for another form, or repeats the first row's key.
  for (const std::size_t count : {20, 300, 2100}) {
    for (std::size_t column = 0; column < content->shape.row_size(); ++column) {
      singles_.emplace_back([=] {
        Values values = with_rows(count);
        const std::size_t last = values.size() - content->shape.row_size() + column;
        values[last] = column == 0 ? values[content->shape.fields.size()] : " \n\xFF";
        return content->assemble(values);
      });
    }
  }
  add_singles();
  add(counts.size(), [=](std::size_t i) { return content->assemble(with_rows(counts[i])); });
}

}  // namespace wirecheck
