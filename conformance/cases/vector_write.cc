#include <fmt/format.h>

#include "cases/values_json.h"
#include "cases/vector.h"
#include "core/judge.h"
#include "core/protocol.h"
#include "support/digest.h"
#include "support/escape.h"
#include "support/hex.h"

namespace wirecheck {
namespace {

Json value_json(const Field& field, const std::string& value) {
  if (field.optional && value.empty()) return nullptr;
  // An adapter can put any bytes where a number belongs.
  return field.is_token() ? escape(value) : to_hex(value);
}

Json vector_json(const Vector& vector) {
  Json json = {{"id", vector.id}, {"rule", vector.rule}, {"catches", vector.catches}};
  if (is_binary(vector.request)) json["binary"] = true;
  for (const Request& request : vector.after) json["after"].push_back(to_json(request));
  json.update(to_json(vector.request));
  json["expect"] = answer_json(*vector.request.operation, vector.expect);
  for (const auto& [tolerances, answer] : vector.tolerated) {
    json["tolerated"].push_back(
        {{"tolerances", tolerances}, {"answer", answer_json(*vector.request.operation, answer)}});
  }
  return json;
}

}  // namespace

Json to_json(const Shape& shape, const Values& values) {
  Json json = Json::object();
  const std::string group(shape.group.name);
  for (std::size_t i = 0; i < shape.fields.size(); ++i) {
    json[std::string(shape.fields[i].name)] = value_json(shape.fields[i], values[i]);
  }
  if (!group.empty()) json[group] = Json::array();
  for (std::size_t i = shape.fields.size(); i < values.size();) {
    Json& row = json[group].emplace_back();
    for (const Field& field : shape.group.fields) row.push_back(value_json(field, values[i++]));
  }
  return json;
}

Json to_json(const Request& request) {
  return {{"operation", request.operation->name},
          {"input", to_json(request.operation->arguments, request.arguments)}};
}

Json answer_json(const Operation& operation, const Reply& reply) {
  return reply.status == Status::ok ? to_json(operation.results, reply.fields) : Json("reject");
}

Vector vector_for(std::string_view rule, std::string catches, Request request,
                  std::vector<Request> after) {
  // Named by content, so that finding the same case again gives the same ID.
  std::string lines = request_line(request);
  for (const Request& earlier : after) put_request(0, earlier, lines);
  Reply expect = request.reference_answer();
  return {fmt::format("{}/found-{:08x}", rule, digest(lines) >> 32),
          std::string(rule),
          std::move(catches),
          std::move(after),
          std::move(request),
          std::move(expect)};
}

std::string write_vectors(std::span<const Vector> vectors) {
  Json file = {{"format", 1}, {"vectors", Json::array()}};
  for (const Vector& vector : vectors) file["vectors"].push_back(vector_json(vector));
  return file.dump(2) + "\n";
}

}  // namespace wirecheck
