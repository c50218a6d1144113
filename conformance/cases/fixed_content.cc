// Content that means something to some library, text by other rules, and near twins.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "cases/fixed.h"
#include "generator/content.h"
#include "generator/texts.h"
#include "support/characters.h"

namespace wirecheck {
namespace {

using namespace std::string_view_literals;

// Each with a stranger at one place: a mark or an ignorable before a character, or its lookalike.
std::vector<std::string> disguises_of(const std::string& text, std::size_t places) {
  std::vector<std::string> all;
  for (std::size_t at = 0; at <= text.size();
       at = at < places || at == text.size() ? at + 1 : text.size()) {
    for (const char32_t mark : gen::kMarks)
      all.push_back(std::string(text).insert(at, to_utf8(mark)));
    for (const char32_t blank : gen::kIgnorables)
      all.push_back(std::string(text).insert(at, to_utf8(blank)));
    if (at == text.size()) break;
    for (const std::string& like : gen::lookalikes_of(text[at]))
      all.push_back(std::string(text).replace(at, 1, like));
    all.push_back(std::string(text).replace(at, 1, 1, static_cast<char>(text[at] ^ 0x20)));
  }
  return all;
}

const std::vector<std::string>& characters_in_place() {
  static const auto all = [] {
    std::vector<std::string> texts;
    const auto inside = [&](const std::string& text) { texts.push_back("a" + text + "b"); };
    const auto everywhere = [&](const std::string& text) {
      inside(text);
      texts.insert(texts.end(), {text + "b", "a" + text});
    };
    for (int byte = 0; byte < 256; ++byte) {
      const std::string text(1, static_cast<char>(byte));
      if (byte < 0x80 && std::isalpha(byte) == 0) {
        everywhere(text);
      } else {
        inside(text);
      }
    }
    for (const std::string& odd : gen::odd_characters()) everywhere(odd);
    for (const char32_t mark : gen::kMarks) {
      everywhere(to_utf8(mark));
      for (const char delimiter : gen::kDelimiters) inside(delimiter + to_utf8(mark));
    }
    // At an edge, where whitespace counts.
    for (std::size_t i = 0; const char32_t blank : gen::whitespace_and_near_misses()) {
      const std::string marked =
          to_utf8(blank) + to_utf8(gen::kMarks[i++ % std::size(gen::kMarks)]);
      texts.insert(texts.end(), {marked + "b", "a" + marked});
    }
    for (const char delimiter : gen::kDelimiters) {
      for (const std::string& like : gen::lookalikes_of(delimiter))
        texts.push_back(like + "a" + like + "b" + like);
    }
    return texts;
  }();
  return all;
}

}  // namespace

void FixedCases::add_content(const Site& site) {
  add_each(site, gen::samples());
  add_each(site, characters_in_place());
  std::vector<std::string> texts;
  for (const std::string_view word : site.content->operation->vocabulary) {
    const std::string text(word);
    texts.insert(texts.end(), {text, "a" + text, text + "a", "a\n" + text});
    if (site.indexes[0] < site.content->shape.fields.size() || site.field().type == Type::text)
      std::ranges::move(disguises_of(text, 4), std::back_inserter(texts));
  }
  // What another field holds or is called: by itself, as each kind of template would refer to it,
  // and as the key of a pair.
  const Content& content = *site.content;
  for (std::size_t i = 0; i < content.values.size(); ++i) {
    for (const Bytes other : std::set<Bytes>{content.values[i], content.field_at(i).name}) {
      texts.emplace_back(other);
      texts.push_back(
          fmt::format("${{{0}}} {{{0}}} {{{{{0}}}}} ${0} $({0}) %({0})s %{0}% #{{{0}}} <{0}> :{0} "
                      "@{0} *{0} &{0}; {0}: {0}={0},{0}:{0}",
                      other));
    }
  }
  add(texts.size(), [site, texts](std::size_t i) { return site.with(texts[i]); });
}

void FixedCases::add_damage(const Request& specimen) {
  if (specimen.operation->encoding() == nullptr) return;
  const auto texts = disguises_of(specimen.arguments.back(), 16);
  add(texts.size(), [specimen, texts](std::size_t i) {
    Request request = specimen;
    request.arguments.back() = texts[i];
    return request;
  });
}

// Each label with the content that it describes, and then with some that it does not.
void FixedCases::add_labels(const std::shared_ptr<const Content>& content) {
  const Shape& shape = content->shape;
  if (std::ranges::count(shape.fields, Type::bytes, &Field::type) < 2 && content->rows() == 0)
    return;
  add(2 * gen::labels().size(), [content](std::size_t i) {
    const gen::Label& label = gen::labels()[i / 2];
    Values values = content->values;
    const std::size_t fixed = content->shape.fields.size();
    for (std::size_t at = 0; at < fixed; ++at) {
      const Field& field = content->field_at(at);
      if (field.bulk) values[at] = i % 2 == 0 ? label.content : "Not what the label says, \xE9 {";
      if (!field.bulk && !field.is_token() && !field.plain) values[at] = label.value;
    }
    if (content->rows() > 0) {
      values[values.size() - content->shape.row_size()] = label.name;
      values.back() = label.value;
    }
    return content->assemble(values);
  });
  if (content->rows() == 0) return;
  // In one request, in both orders.
  add(2 * gen::lookalike_names().size(), [content](std::size_t i) {
    const auto& [one, other] = gen::lookalike_names()[i / 2];
    Values values = content->values;
    for (const std::string& name : {i % 2 == 0 ? one : other, i % 2 == 0 ? other : one}) {
      values.push_back(name);
      content->shape.pad(values);
    }
    return content->assemble(values);
  });
}

// What a cache with too weak a key takes for the case before.
void FixedCases::add_twins(const Site& site) {
  add(2 * gen::lookalike_names().size(), [site](std::size_t i) {
    const auto& [one, other] = gen::lookalike_names()[i / 2];
    return site.with(i % 2 == 0 ? one : other);
  });
  // Each run has one size and one place, at which the bytes take turns.
  static constexpr std::size_t kSizes[] = {1, 9, 64, 300, 5000};
  static constexpr Bytes kTurns[] = {"a\nbB",
                                     "\x80\x81"
                                     "a:"};
  add(std::size(kSizes) * 3 * std::size(kTurns) * kRun, [site, seed = size_](std::size_t i) {
    const std::size_t run = i / kRun;
    std::string text = telling_text(kSizes[run / 6], seed + run);
    text[(text.size() - 1) * (run % 3) / 2] = kTurns[run / 3 % 2][i % kRun];
    return site.with(text);
  });
}

// The same bytes, divided differently between two neighbours; and one value in both.
void FixedCases::add_shifts(const std::shared_ptr<const Content>& content) {
  for (std::size_t left = 0; left + 1 < content->values.size(); ++left) {
    if (content->field_at(left).type == Type::word) continue;
    const bool numbers = content->field_at(left).is_token();
    // The halves of a character, in the next field and in the next row.
    for (const std::size_t right : {left + 1, left + content->shape.row_size()}) {
      if (numbers || right == left || right >= content->values.size()) continue;
      singles_.emplace_back([=] {
        Values values = content->values;
        values[left] += '\xC3';
        values[right].insert(0, 1, '\xA9');
        return content->assemble(values);
      });
    }
    for (const Bytes glue : {""sv, "-"sv, ":"sv, "|"sv, "\n"sv, "\0"sv}) {
      if (numbers && !glue.empty()) continue;
      add(2 * kRun, [=](std::size_t i) {
        const std::string g(glue);
        const std::string a = numbers ? "1" : "a", b = numbers ? "2" : "b", c = numbers ? "3" : "c";
        const std::pair<std::string, std::string> turns[] = {
            {a + g + b, c}, {a, b + g + c}, {a + g + b + c, ""}, {"", a + g + b + c},
            {c, a},         {a, c},         {a + b, a + b},      {a + b, a + b}};
        Values values = content->values;
        std::tie(values[left], values[left + 1]) = turns[i];
        return content->assemble(values);
      });
    }
  }
}

}  // namespace wirecheck
