#include "diagnosis/relation.h"

#include "wirecheck/text.h"

namespace wirecheck {

std::span<const Relation> all_relations() {
  static constexpr Relation kRelations[] = {
      {"equals an earlier one",
       [](Bytes a, Bytes b) { return a == b; },
       {{"kq", "kq"}, {"xyz", "xyz"}}},
      {"differs from an earlier one only in case",
       [](Bytes a, Bytes b) { return a != b && lowercase_ascii(a) == lowercase_ascii(b); },
       {{"kq", "KQ"}, {"XYZ", "xyz"}}},
      {"is a prefix of an earlier one",
       [](Bytes a, Bytes b) { return a != b && a.starts_with(b); },
       {{"kq", "k"}, {"xyz", "xy"}}},
      {"has an earlier one as a prefix",
       [](Bytes a, Bytes b) { return a != b && b.starts_with(a); },
       {{"k", "kq"}, {"xy", "xyz"}}},
      {"is a suffix of an earlier one",
       [](Bytes a, Bytes b) { return a != b && a.ends_with(b); },
       {{"kq", "q"}, {"xyz", "yz"}}},
      {"has an earlier one as a suffix",
       [](Bytes a, Bytes b) { return a != b && b.ends_with(a); },
       {{"q", "kq"}, {"yz", "xyz"}}},
  };
  return kRelations;
}

Trait relation_trait(const Relation& relation, std::string_view first, std::string_view second,
                     std::string phrase) {
  return {
      .kind = Trait::Kind::relation,
      .phrase = std::move(phrase),
      .of_view = [=, holds = relation.holds](const View& view) {
        // Far enough back for what is ever shown, and linear in a request of thousands.
        constexpr std::size_t kReach = 64;
        for (std::size_t j = 0; j < view.items.size(); ++j) {
          if (view.items[j].label != second) continue;
          for (std::size_t i = j < kReach || view.items.size() < 1000 || j + 4 >= view.items.size()
                                   ? 0
                                   : j - kReach;
               i < j; ++i) {
            if (view.items[i].label == first && holds(view.items[i].bytes, view.items[j].bytes))
              return true;
          }
        }
        return false;
      }};
}

}  // namespace wirecheck
