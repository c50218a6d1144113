// From a shrunk failure to the condition under which it happens.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "diagnosis/lead.h"
#include "diagnosis/relation.h"
#include "diagnosis/variation.h"
#include "support/escape.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

using Kind = Trait::Kind;

// Past this, rows are not varied one by one.
constexpr std::size_t kMostRows = 8;

Trait context(std::string phrase, std::function<bool(const View&)> holds,
              Kind kind = Kind::context) {
  return {.kind = kind, .phrase = std::move(phrase), .of_view = std::move(holds)};
}

class Experiment {
 public:
  Experiment(const Request& core, Observation seen, const Clauses& known,
             const std::set<std::string>& characters, Laboratory& laboratory, Evidence& evidence)
      : lead_{core, std::move(seen)},
        known_(known),
        characters_(characters),
        laboratory_(laboratory),
        evidence_(evidence),
        base_(core) {}

  Lead run() {
    const std::vector<std::size_t> suspects = make_plain();
    const Request plain = base_.assemble(base_.values);
    const Answer answer = laboratory_.ask(plain);
    if (!fails_like(answer, lead_.seen)) return std::move(lead_);
    // Empty fields can bring in a rule that has nothing to do with the mistake.
    if (answer->verdict.broken_rule != lead_.seen.verdict.broken_rule) lead_ = {plain, *answer};
    lead_.effects.emplace_back(plain, *answer);
    seen_ = *answer;

    Clause clause{plain.operation};
    std::optional<Trait> related = find_relation(suspects);
    if (related) clause.traits.push_back(*related);
    for (const std::size_t index : related ? std::vector<std::size_t>() : suspects) {
      std::ranges::move(vary(index), std::back_inserter(clause.traits));
    }
    // Such a value matters only in that it is not the plain one.
    std::erase_if(clause.traits, [](const Trait& one) {
      const std::vector<Bytes> pieces = split(one.phrase, ',');
      return std::ranges::all_of(pieces,
                                 [](Bytes piece) { return piece.contains("any character"); });
    });
    const bool rows_matter = base_.rows() > 0 && !base_.shape.group.name.empty();
    const std::size_t in_rows = std::ranges::count_if(
        suspects, [&](std::size_t i) { return i >= base_.shape.fields.size(); });
    if (rows_matter && !related && (in_rows == 0 || base_.rows() > in_rows))
      clause.traits.push_back(count_rows());
    clause = settle(clause, plain, /*thorough=*/true);
    if (!laboratory_.has_time()) return std::move(lead_);

    lead_.share = evidence_.score(clause).share();
    lead_.clauses = {clause};
    if (suspects.size() == 1 && !related) spread(clause, suspects[0]);
    return std::move(lead_);
  }

 private:
  // Nothing where it could not be asked, or where a mistake that is known already would fail it.
  std::vector<Answer> ask(const std::vector<Request>& requests) {
    std::vector<Answer> answers = laboratory_.ask(requests);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i] && answers[i]->verdict.failed() && !known_.empty() &&
          any_holds(known_, View(requests[i])))
        answers[i].reset();
    }
    return answers;
  }
  bool fails(const Request& request) { return fails_like(ask({request})[0], lead_.seen); }
  bool passes(const Request& request) {
    const Answer answer = ask({request})[0];
    return answer && !answer->verdict.failed();
  }

  // Gives every value that does not matter its plain one, and returns the indexes of the others.
  std::vector<std::size_t> make_plain() {
    const Shape& shape = base_.shape;
    const std::size_t count = base_.rows() > kMostRows ? shape.fields.size() : base_.values.size();
    std::vector<std::size_t> suspects;
    for (std::size_t i = 0; i < base_.values.size(); ++i) {
      const Field& field = shape.field_at(i);
      const std::string plain = shape.plain_at(i);
      if (field.name.empty() || field.type == Type::word || base_.values[i] == plain) continue;
      if (i >= count && i + shape.row_size() < base_.values.size()) continue;
      if (fails(base_.with(i, plain))) {
        base_.values[i] = plain;
      } else {
        suspects.push_back(i);
      }
    }
    return suspects;
  }

  std::optional<Trait> find_relation(const std::vector<std::size_t>& suspects) {
    if (suspects.empty() || suspects.size() > 2 || base_.values.size() > 2 * kMostRows)
      return std::nullopt;
    const std::size_t fixed = base_.shape.fields.size();
    for (std::size_t j = 1; j < base_.values.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const Field &first = base_.field_at(i), &second = base_.field_at(j);
        const bool column = i >= fixed && first.name == second.name;
        const bool involved =
            std::ranges::all_of(suspects, [&](std::size_t k) { return k == i || k == j; });
        if (!involved || first.is_token() || second.is_token() || first.name.empty()) continue;
        const auto with = [&](const Bytes(&pair)[2]) {
          Values values = base_.values;
          values[i] = pair[0];
          values[j] = pair[1];
          return base_.assemble(values);
        };
        for (const Relation& relation :
             all_relations().first(column ? all_relations().size() : 1)) {
          if (!fails(with(relation.examples[0])) || !fails(with(relation.examples[1])) ||
              !passes(with({"kq", "wv"})))
            continue;
          const std::string_view rows = base_.shape.group.name;
          return relation_trait(relation, first.name, second.name,
                                column ? fmt::format("a {} {} {}", rows.substr(0, rows.size() - 1),
                                                     first.name, relation.phrase)
                                       : fmt::format("{} equals {}", second.name, first.name));
        }
      }
    }
    return std::nullopt;
  }

  std::vector<Trait> vary(std::size_t index) {
    const Trial trial = [&](const Values& values) {
      std::vector<Request> requests;
      for (const std::string& value : values) requests.push_back(base_.with(index, value));
      std::vector<std::optional<bool>> results;
      for (std::size_t i = 0; const Answer& answer : ask(requests)) {
        std::optional<bool>& result = results.emplace_back();
        if (answer) result = fails_like(answer, seen_);
        if (result == true) {
          // A sweep must not take in what another mistake does to another character.
          Effect effect(requests[i], *answer);
          if (effect.kind == lead_.effects[0].kind) {
            lead_.effects.push_back(std::move(effect));
            if (values[i].size() < 100) lead_.triggers.insert(values[i]);
          } else if (values.size() > 1) {
            result.reset();
          }
        }
        ++i;
      }
      return results;
    };
    const Field& field = base_.field_at(index);
    const bool numeric =
        field.is_token() || parse_number<std::int64_t>(base_.shape.plain_at(index)).has_value();
    lead_.triggers.insert(base_.values[index]);
    return Variation{field.name, base_.values[index],     numeric,
                     trial,      laboratory_.is_costly(), characters_}
        .traits();
  }

  Trait count_rows() const {
    const std::size_t least = base_.rows();
    const std::string_view rows = base_.shape.group.name;
    Trait trait = context(
        least == 1 ? fmt::format("there are {}", rows)
                   : fmt::format("there are {} {} or more", with_commas(least), rows),
        [least](const View& view) { return view.rows >= least; }, Kind::rows);
    trait.bound = static_cast<double>(least);
    return trait;
  }

  // The words that the failure needs, and whether it needs there to be no rows.
  std::vector<Trait> find_contexts(const Request& request) {
    const Content content(request);
    std::vector<Trait> contexts;
    for (std::size_t i = 0; i < content.shape.fields.size(); ++i) {
      const Field& field = content.field_at(i);
      std::vector<std::string> words;
      for (const std::string_view word : field.words) {
        const Request other = content.with(i, std::string(word));
        // Another word may leave no place for what matters.
        const Content there(other);
        const bool same =
            there.values.size() == content.values.size() && there.flaw == content.flaw;
        if (word == content.values[i] || (same && !passes(other))) words.emplace_back(word);
      }
      if (words.empty() || words.size() == field.words.size()) continue;
      contexts.push_back(
          {Kind::context, "is " + listed(words, "or"), field.name,
           [words](const View::Item& item) { return std::ranges::contains(words, item.bytes); }});
    }
    if (content.rows() == 0 && !content.shape.group.name.empty()) {
      Values values = content.values;
      content.shape.pad(values, 1);
      if (passes(content.assemble(values))) {
        contexts.push_back(context(fmt::format("there are no {}", content.shape.group.name),
                                   [](const View& view) { return view.rows == 0; }));
      }
    }
    return contexts;
  }

  // The most general form of the clause that the search bears out.
  Clause settle(Clause clause, const Request& failing, bool thorough) {
    const View view(failing);
    std::vector<Trait> contexts = find_contexts(failing);
    if (thorough && !view.flaw.empty()) {
      const Clause by_flaw = narrowed({clause.operation, {flaw_trait(view.flaw)}}, contexts);
      const Evidence::Score score = evidence_.score(by_flaw);
      if (score.failed >= 3 && score.share() > 0.97) return by_flaw;
    }
    if (!view.flaw.empty() && clause.traits.empty()) {
      clause.traits.push_back(flaw_trait(view.flaw));
    } else {
      contexts.push_back(flaw_trait(view.flaw));
    }
    clause = narrowed(clause, contexts);
    if (!thorough) return clause;
    if (std::optional<Clause> encoded = by_encoded_text(clause, view)) return *encoded;
    if (!clause.traits.empty() && clause.traits[0].kind == Kind::size &&
        clause.traits[0].bound > 64)
      widen_size(clause);
    clause = with_features(clause, view);
    if (evidence_.score(clause).share() < 0.9) {
      // The shrunk example fails too, so what it lacks only happens to go with the failures.
      const std::optional<Trait> more = evidence_.sharpen(clause, view);
      if (more && more->holds(View(lead_.example))) clause.traits.push_back(*more);
    }
    return clause;
  }

  // A feature can be what the values only bring about, or else what they need besides.
  Clause with_features(const Clause& measured, const View& view) {
    if (view.features.empty()) return measured;
    std::vector<Trait> features;
    features.reserve(view.features.size());
    for (const std::string_view feature : view.features) {
      features.push_back(context(
          std::string(feature),
          [=](const View& one) { return std::ranges::contains(one.features, feature); },
          Kind::flaw));
    }
    Clause best = narrowed(measured, features);
    const Evidence::Score own = evidence_.score(best);
    // It takes the place of the values only if it says nearly as surely what fails, and covers
    // more.
    const double least_share = std::max(0.4, own.share() - 0.25);
    double most = static_cast<double>(own.failed) * own.share() * 1.2;
    for (const Trait& feature : features) {
      const Clause candidate = narrowed({measured.operation, {feature}}, {flaw_trait(view.flaw)});
      const Evidence::Score score = evidence_.score(candidate);
      const double merit = static_cast<double>(score.failed) * score.share();
      if (score.share() >= least_share && merit > most)
        std::tie(most, best) = std::pair(merit, candidate);
    }
    return best;
  }

  // The values may only bring about a character of their encoding, such as a digit of base64.
  std::optional<Clause> by_encoded_text(const Clause& measured, const View& view) {
    View encoded = view;
    std::erase_if(encoded.items, [](const View::Item& item) { return !item.derived; });
    // An inner part shows that the values were encoded at all, and not passed through.
    if (encoded.items.size() < 2 || !view.flaw.empty()) return std::nullopt;
    const std::string_view part = encoded.items.back().label;
    const Trait has_part = context(fmt::format("there is a {}", part), [part](const View& one) {
      return std::ranges::contains(one.items, part, &View::Item::label);
    });
    const std::vector<Trait> contexts = {has_part, flaw_trait("")};
    const std::optional<Trait> text = evidence_.sharpen({measured.operation, contexts}, encoded);
    if (!text || text->kind != Kind::text ||
        std::ranges::any_of(view.items, [&](const View::Item& item) {
          return !item.derived && text->of_item(item);
        }))
      return std::nullopt;
    Clause clause = narrowed({measured.operation, {*text}}, contexts);
    if (evidence_.score(clause).failed <= evidence_.score(measured).failed) return std::nullopt;
    return clause;
  }

  // Adds those of the traits that keep out enough of the cases that pass to be worth their words.
  // One may be so only beside a later one, hence the rounds.
  Clause narrowed(Clause clause, const std::vector<Trait>& traits) {
    Evidence::Score score = evidence_.score(clause);
    std::set<std::size_t> taken;
    for (bool gained = true; std::exchange(gained, false);) {
      for (std::size_t i = 0; i < traits.size() && score.passed > 0; ++i) {
        if (taken.contains(i)) continue;
        Clause candidate = clause;
        const auto later = std::distance(taken.upper_bound(i), taken.end());
        candidate.traits.insert(candidate.traits.end() - later, traits[i]);
        const Evidence::Score narrower = evidence_.score(candidate);
        if (narrower.passed > 0 && narrower.share() <= score.share() + 0.02) continue;
        clause = std::move(candidate);
        score = narrower;
        taken.insert(i);
        gained = true;
      }
    }
    return clause;
  }

  // A limit can be on the whole, of which the long value is only a part.
  void widen_size(Clause& clause) {
    for (const View::Item& item : View(lead_.example).items) {
      if (!item.derived || item.size < clause.traits[0].bound) continue;
      Clause wider = clause;
      wider.traits[0] = size_trait(item.label, item.size, SIZE_MAX);
      const Evidence::Score score = evidence_.score(wider);
      if (score.share() > 0.99 && score.failed > evidence_.score(clause).failed &&
          (item.size == clause.traits[0].bound || needs_less_beside_more(clause.traits[0])))
        clause = wider;
    }
  }

  bool needs_less_beside_more(const Trait& size) {
    const Content core(lead_.example);
    Values values = core.values;
    if (core.rows() == 0 && !core.shape.group.name.empty())
      values.resize(values.size() + core.shape.row_size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Field& field = core.field_at(i);
      if (field.is_token()) continue;
      values[i] = field.name == size.label && values[i].size() >= size.bound
                      ? values[i].substr(24)
                      : values[i] + std::string(32, 'b');
    }
    return fails(core.assemble(values));
  }

  // Puts the value that matters into every field of the format's operations.
  void spread(const Clause& clause, std::size_t index) {
    if (clause.traits.empty() || clause.traits[0].label != base_.field_at(index).name) return;
    const auto end = std::ranges::find_if(
        clause.traits, [&](const Trait& one) { return one.label != clause.traits[0].label; });
    for (const Operation* operation : laboratory_.offer().operations) {
      if (operation->format != clause.operation->format) continue;
      std::set<std::string_view> labels;
      if (operation == clause.operation) labels.insert(clause.traits[0].label);
      for (const Request& specimen : specimens_of(*operation)) {
        const Content content(specimen);
        for (std::size_t i = 0; i < content.values.size(); ++i) {
          if (i >= content.shape.fields.size() &&
              i + content.shape.row_size() < content.values.size())
            continue;
          const Field& field = content.field_at(i);
          if (field.type == Type::word || labels.contains(field.name)) continue;
          Clause here{operation, {clause.traits.begin(), end}};
          for (Trait& trait : here.traits) trait.label = field.name;
          if (spread_to(content, i, here, base_.values[index])) labels.insert(field.name);
        }
      }
    }
  }

  bool spread_to(const Content& content, std::size_t index, Clause here, const std::string& value) {
    const Trait& trait = here.traits[0];
    const auto size = static_cast<std::size_t>(trait.bound);
    Values values = {value};
    if (trait.kind == Kind::size && size > 1 && content.field_at(index).is_token()) {
      values = {"1" + std::string(size - 1, '0'), "-1" + std::string(size - 2, '0')};
    }
    for (const std::string& one : values) {
      const Request request = content.with(index, one);
      const Answer answer = ask({request})[0];
      if (!answer || !answer->verdict.failed() ||
          answer->verdict.tolerances != seen_.verdict.tolerances ||
          answer->writers_fault != seen_.writers_fault || !here.holds(View(request)) ||
          !passes(content.assemble(content.values))) {
        continue;
      }
      if (trait.kind == Kind::size && size > 1 &&
          !passes(content.with(index, one.substr(0, size - 1))))
        continue;
      here = settle(here, request, /*thorough=*/false);
      if (evidence_.score(here).share() < std::min(lead_.share, 0.9) - 0.2 ||
          !laboratory_.has_time())
        return false;
      lead_.clauses.push_back(here);
      lead_.effects_elsewhere.emplace_back(request, *answer);
      return true;
    }
    return false;
  }

  Lead lead_;
  const Clauses& known_;
  const std::set<std::string>& characters_;
  Laboratory& laboratory_;
  Evidence& evidence_;
  // The failure, with all that does not matter made plain.
  Content base_;
  Observation seen_;
};

}  // namespace

Lead measure(const Request& core, Observation seen, const Clauses& known,
             const std::set<std::string>& characters, Laboratory& laboratory, Evidence& evidence) {
  return Experiment(core, std::move(seen), known, characters, laboratory, evidence).run();
}

}  // namespace wirecheck
