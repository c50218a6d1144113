#include "formats/rs/entries.h"

#include <algorithm>
#include <set>

#include "formats/rs/rs.h"
#include "support/characters.h"
#include "wirecheck/text.h"

namespace wirecheck::rs {
namespace {

std::vector<Values> ignoring_case(const HeaderList& headers) {
  Values flat;
  for (const auto& [name, value] : headers)
    flat.insert(flat.end(), {std::string(name), std::string(value)});
  return header_group().rows(flat, Group::Keys::folded);
}

}  // namespace

HeaderList header_list(std::span<const std::string> pairs) {
  HeaderList headers;
  for (std::size_t i = 0; i < pairs.size(); i += 2) headers.push_back({pairs[i], pairs[i + 1]});
  return headers;
}

bool has_all(const HeaderList& wanted, HeaderList actual, Verdict& verdict) {
  std::ranges::sort(actual);
  bool kept_capitals = false;
  for (const Header& header : wanted) {
    const std::string lowered = lowercase_ascii(header.name);
    if (std::ranges::binary_search(actual, Header{lowered, header.value})) continue;
    if (!std::ranges::binary_search(actual, header)) return false;
    kept_capitals = true;
  }
  if (kept_capitals) verdict.tolerances.push_back("name-capitals");
  return true;
}

RuleId blame_headers(const HeaderList& wanted, const HeaderList& actual, RuleId block_rule) {
  if (wanted.size() != actual.size()) return block_rule;
  const auto returned = ignoring_case(actual);
  if (ignoring_case(wanted) == returned) return "rs.name.lowercase";
  std::set<Bytes> values;
  for (const Header& header : actual) values.insert(header.value);
  const bool only_wide_names_changed = std::ranges::all_of(wanted, [&](const Header& header) {
    return is_ascii(header.name) ? std::ranges::binary_search(returned, ignoring_case({header})[0])
                                 : values.contains(header.value);
  });
  return only_wide_names_changed ? RuleId("rs.name.ascii-only") : block_rule;
}

}  // namespace wirecheck::rs
