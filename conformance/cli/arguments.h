// The kinds of option that the commands share.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/judge.h"
#include "runner/outputs.h"
#include "support/clock.h"
#include "support/escape.h"
#include "support/secrets.h"
#include "support/split.h"
#include "support/system.h"
#include "support/user_error.h"

namespace wirecheck {

struct Invocation {
  std::string program;
  std::vector<std::string> words;
  // Of the command that the words chose.
  int status = 2;

  SecretMasker make_masker() const { return {words, system::get_environment()}; }
};

// Each adds its command, which runs once all words are read and throws a UserError for status 2.
using AddCommand = void(CLI::App& root, Invocation& call);
AddCommand add_run, add_fuzz, add_interop, add_bench, add_init, add_adapter, add_oracle,
    add_explain, add_inspect, add_seal, add_encode;

void add_policy_options(CLI::App& app, Policy& policy);
void add_timeout(CLI::App& app, Seconds& timeout);
void add_adapter_command(CLI::App& app, const Invocation& call, std::vector<std::string>& command);
void add_report_options(CLI::App& app, Outputs& outputs);

// Not by std::from_chars, which on macOS reads only integers.
inline std::optional<double> parse_decimal(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string::npos) return {};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(number) : std::nullopt;
}

// CLI11's own conversion would take "-1" for a huge number, and "010" for 8.
template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& name, Number least, Number most,
                        const std::function<void(Number)>& store, const std::string& help) {
  const auto read = [=](const std::string& text) {
    std::optional<Number> number;
    if constexpr (std::is_integral_v<Number>) {
      number = parse_number<Number>(text);
    } else {
      number = parse_decimal(text);
    }
    if (!number || !(*number >= least && *number <= most)) {
      throw UserError(
          fmt::format("{} takes a number from {} to {}, not {}", name, least, most, quote(text)));
    }
    store(*number);
  };
  return app.add_option_function<std::string>(name, read, help)->type_name("N");
}

template <class Target>
CLI::Option* add_count(CLI::App& app, const std::string& name, std::uint64_t least,
                       std::uint64_t most, Target& target, const std::string& help) {
  return add_number<std::uint64_t>(
      app, name, least, most, [&](auto count) { target = count; }, help);
}

template <class Target>
CLI::Option* add_seconds(CLI::App& app, const std::string& name, double least, Target& target,
                         const std::string& help) {
  const auto store = [&](double seconds) { target = Seconds(seconds); };
  return add_number<double>(app, name, least, 1e8, store, help)->type_name("SECONDS");
}

// An option that can be given again and again, with one value each time.
template <class Value>
CLI::Option* add_list(CLI::App& app, const std::string& name, std::vector<Value>& values,
                      const std::string& type, const std::string& help) {
  const auto store = [&](const std::string& value) { values.emplace_back(value); };
  return app.add_option(name, help)->each(store)->take_all()->type_name(type);
}

// CLI11's own conversion would take an empty argument for an absent one.
template <class Text>
CLI::Option* add_text(CLI::App& app, const std::string& name, Text& target, const std::string& type,
                      const std::string& help) {
  const auto store = [&target](const std::string& value) { target = value; };
  return app.add_option_function<std::string>(name, store, help)->type_name(type);
}

inline UserError no_file_name(Bytes option, Bytes value, Bytes likeness) {
  return UserError(fmt::format(
      "{} needs the name of a file, and {} looks like {}; if it is the name, put ./ in front",
      option, quote(value), likeness));
}

inline CLI::Option* add_path(CLI::App& app, const std::string& name, std::filesystem::path& path,
                             const std::string& help) {
  return add_text(app, name, path, "FILE", help)->each([name](const std::string& value) {
    if (value.empty()) throw UserError(name + " needs the name of a file");
    if (value.starts_with('-')) throw no_file_name(name, value, "an option");
  });
}

CLI::Validator one_of(const auto& table, auto name_of_row) {
  std::vector<std::string> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.*name_of_row);
  return CLI::IsMember(names).description("");
}

}  // namespace wirecheck
