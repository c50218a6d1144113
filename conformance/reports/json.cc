// Users store these files: keep to vectors/schema/report.schema.json, where every key is always
// present. Raw text goes through escape(), which loses nothing and leaves `jq -r` safe to print.
#include <cmath>

#include "cases/values_json.h"
#include "core/protocol.h"
#include "reports/renderers.h"
#include "reports/wording.h"
#include "support/escape.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

Json array_of(const auto& range, const auto& convert) {
  Json array = Json::array();
  for (const auto& item : range) array.push_back(convert(item));
  return array;
}

template <class Value>
Json or_null(const std::optional<Value>& value, const auto& convert) {
  return value ? Json(convert(*value)) : Json();
}

Json text_or_null(Bytes text) { return text.empty() ? Json() : Json(escape(text)); }

Json counts_json(const Tally& tally) {
  return {{"total", tally.total()},
          {"right", tally.right},
          {"tolerated", tally.tolerated},
          {"known", tally.known},
          {"failed", tally.failed}};
}

Json reply_json(const Operation& operation, const Reply& reply) {
  const bool ok = reply.status == Status::ok;
  return {{"status", name_of(reply.status)},
          {"fields", ok ? to_json(operation.results, reply.fields) : Json()},
          {"text", text_or_null(reply.text)},
          {"stderr", text_or_null(reply.log)}};
}

Json example_json(const Example& example) {
  const auto written = [&](const Reply& reply) {
    return reply_json(*example.request.operation, reply);
  };
  Json json = {{"case", escape(example.id)}};
  json["after"] = array_of(example.earlier, [](const Request& one) { return to_json(one); });
  json.update(to_json(example.request));
  json["nearest_passing"] = or_null(example.nearest_passing, [](const Request& request) {
    return Json(request_line(request, 1));
  });
  json["written"] = or_null(example.written, written);
  json["answered_by"] = example.answered_by->name;
  json["expected"] = reply_json(*example.answered_by, example.expected);
  json["actual"] = reply_json(*example.answered_by, example.actual);
  json["catches"] = text_or_null(example.catches);
  json["shrunk_from"] = example.shrunk_from == 0 ? Json() : Json(example.shrunk_from);
  json["flaky"] = example.flaky;
  json["rerun"] = example.rerun.empty() ? Json() : Json(shell_words(example.rerun));
  return json;
}

std::string_view harm_name(Harm harm) {
  return harm == Harm::crash ? "crash" : harm == Harm::lost_data ? "lost_data" : "deviation";
}

Json finding_json(const Finding& finding) {
  return {{"rule", finding.rule},
          {"harm", harm_name(finding.harm)},
          {"known", finding.known},
          {"added", finding.added},
          {"headline", headline_of(finding).text},
          {"when", finding.when.empty() ? Json() : Json(printable(finding.when))},
          {"effect", finding.effect.empty() ? Json() : Json(printable(finding.effect))},
          {"diagnosis", text_or_null(finding.hint_id)},
          {"denied_tolerance", text_or_null(finding.denied_tolerance)},
          {"description", text_or_null(finding.description)},
          {"stderr", text_or_null(finding.log)},
          {"cases", finding.cases()},
          {"cases_by_rule", finding.cases_by_rule},
          {"not_run", finding.not_run},
          {"changed", finding.changed},
          {"example", or_null(finding.example, example_json)}};
}

Json warning_json(const Warning& warning) {
  return {{"tolerance", warning.tolerance},
          {"cases", warning.cases},
          {"first_case", escape(warning.first_case)}};
}

Json vector_json(const VectorResult& vector, const Results& results) {
  return {{"id", escape(vector.id)},
          {"rule", vector.rule},
          {"result", result_of(vector, results)},
          {"crashed", vector.crashed},
          {"tolerances", vector.tolerances},
          {"finding", or_null(vector.finding, std::identity())}};
}

Json gate_json(const GateResult& gate) {
  const auto entry_json = [](const StaleEntry& entry) -> Json {
    return {{"line", entry.line}, {"entry", escape(entry.text)}, {"fixed", entry.fixed}};
  };
  return {{"path", escape(gate.path)},
          {"updated", gate.updated},
          {"stale", array_of(gate.stale, entry_json)},
          {"removed", array_of(gate.removed, entry_json)},
          {"cases",
           {{"fixed", gate.fixed},
            {"new", gate.added},
            {"changed", gate.changed},
            {"flaky", gate.flaky}}},
          {"needlessly_excused", gate.needlessly_excused}};
}

Json baseline_json(const BaselineResult& baseline) {
  return {{"was_run", baseline.was_run},
          {"better", baseline.better_count},
          {"worse", baseline.worse_count},
          {"changed", baseline.changed_count},
          {"not_offered", baseline.not_offered_count}};
}

Json adapter_json(const Results& results) {
  return {{"name", escape(results.adapter)},
          {"command", shell_words(results.adapter_command)},
          {"operations", results.operations},
          {"operations_left_out", results.operations_left_out}};
}

Json interop_json(const Results& results) {
  const auto pair_json = [](const InteropCell& cell) -> Json {
    return {{"writer", escape(cell.writer)},
            {"reader", escape(cell.reader)},
            {"messages", cell.messages},
            {"lost", cell.lost},
            {"findings", cell.findings}};
  };
  return {{"implementations", array_of(results.implementations, escape)},
          {"pairs", array_of(results.grid, pair_json)}};
}

}  // namespace

std::string json_report(const Results& results) {
  const bool interop = results.command == Command::interop;
  Json json = {{"format", 1},
               {"wirecheck", WIRECHECK_VERSION},
               {"command", name_of(results.command)},
               {"verdict", lowercase_ascii(verdict_word(results))},
               {"exit_status", results.exit_status()},
               {"summary", verdict_sentence(results)},
               {"interrupted", results.interrupted},
               {"partial", results.partial},
               {"skipped", array_of(results.skipped, escape)},
               // Text, because many readers of JSON round a number above 2^53.
               {"seed", std::to_string(results.seed)},
               {"seconds", std::round(results.seconds * 1000) / 1000},
               {"adapter", interop ? Json() : adapter_json(results)},
               {"counts", counts_json(results.tally)},
               {"generated", Json::object()}};
  for (const auto& [name, tally] : results.generated) json["generated"][name] = counts_json(tally);
  json["findings"] = array_of(results.findings, finding_json);
  json["warnings"] = array_of(results.warnings, warning_json);
  json["known_failures"] = or_null(results.gate, gate_json);
  json["baseline"] = or_null(results.baseline, baseline_json);
  json["interop"] = interop ? interop_json(results) : Json();
  json["vectors"] = array_of(
      results.vectors, [&](const VectorResult& vector) { return vector_json(vector, results); });
  return json.dump(2) + "\n";
}

}  // namespace wirecheck
