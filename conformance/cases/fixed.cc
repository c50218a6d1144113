#include "cases/fixed.h"

#include <algorithm>
#include <map>
#include <utility>

#include "support/digest.h"
#include "wirecheck/text.h"

namespace wirecheck {

const FixedCases& FixedCases::of(const Operation& operation) {
  static std::map<const Operation*, FixedCases> all;
  auto found = all.find(&operation);
  if (found == all.end()) found = all.emplace(&operation, FixedCases(operation)).first;
  return found->second;
}

FixedCases::FixedCases(const Operation& operation) : plain_(specimens_of(operation)[0]) {
  std::vector<Site> bulky;
  for (const Request& specimen : specimens_of(operation)) {
    const auto content = std::make_shared<const Content>(specimen);
    // Rows before the last are there to make the form what it is.
    const std::size_t last_row =
        content->values.size() - (content->rows() > 0 ? content->shape.row_size() : 0);
    Site together{content};
    for (std::size_t i = 0; i < content->values.size(); ++i) {
      const Site site{content, {i}};
      const Field& field = site.field();
      const bool in_row = i >= content->shape.fields.size();
      if ((in_row && i < last_row) || field.type == Type::word) continue;
      if (field.is_token()) {
        add_numbers(site);
        continue;
      }
      add_sizes(site);
      add_twins(site);
      if (field.bulk && (!in_row || std::ranges::none_of(content->shape.fields, &Field::bulk)))
        bulky.push_back(site);
      if (field.bulk || !operation.carries_fields_alike) {
        add_content(site);
      } else {
        together.indexes.push_back(i);
      }
    }
    if (!together.indexes.empty()) add_content(together);
    add_labels(content);
    add_shifts(content);
    add_counts(content);
    add_damage(specimen);
    add_least(content);
    add_singles();
  }
  add_large_invalid_inputs(bulky);
  for (const auto& make_arguments : operation.large_cases)
    singles_.emplace_back([&] { return Request{&operation, make_arguments()}; });
  add_singles();
  usual_size_ = size_;
  for (const Site& site : bulky) add_large(site);
  add_singles();
}

void FixedCases::add(std::size_t count, std::function<Request(std::size_t)> make) {
  if (count == 0) return;
  series_.push_back({size_, count, std::move(make)});
  size_ += (count + kRun - 1) / kRun * kRun;
}

void FixedCases::add_singles() {
  const std::size_t count = singles_.size();
  add(count, [singles = std::exchange(singles_, {})](std::size_t i) { return singles[i](); });
}

void FixedCases::add_each(const Site& site, const std::vector<std::string>& values) {
  add(values.size(), [site, &values](std::size_t i) { return site.with(values[i]); });
}

Request FixedCases::at(std::size_t number) const {
  const Series& series = *(std::ranges::upper_bound(series_, number, {}, &Series::first) - 1);
  const std::size_t index = number - series.first;
  if (index < series.count) {
    Request request = series.make(index);
    if (!find_flaw(request)) return request;
  }
  // A plain case fills up a run, and stands in for one that the protocol does not allow.
  return plain_;
}

Request FixedCases::Site::with(const std::string& value) const {
  Values edited = content->values;
  for (const std::size_t index : indexes) {
    const bool must_be_text =
        content->field_at(index).type == Type::text && !content->is_encoded(index);
    edited[index] = must_be_text ? repair_utf8(value) : value;
  }
  return content->assemble(edited);
}

std::string telling_text(std::size_t size, std::uint64_t seed) {
  std::string text(size, '\0');
  const std::uint64_t start = mix(seed + size);
  for (std::size_t at = 0; at < size; at += 8) {
    // Eight letters from a to p at a time.
    const std::uint64_t letters = (mix(start + at) & 0x0F0F0F0F0F0F0F0F) + 0x6161616161616161;
    for (std::size_t i = 0; i < 8 && at + i < size; ++i)
      text[at + i] = static_cast<char>(letters >> 8 * i);
  }
  return text;
}

}  // namespace wirecheck
