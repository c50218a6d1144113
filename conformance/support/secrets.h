// Masks credentials in text that is about to be published, as CI services do in their logs.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

namespace wirecheck {

// A secret is the password of a URL, or the value of a variable, an option or a header whose name
// marks it as one, such as API_TOKEN=..., --password ... or Authorization: ...
class SecretMasker {
 public:
  // Collects the secrets of a command line, and of NAME=VALUE environment entries.
  SecretMasker(std::span<const std::string> arguments, std::span<const std::string> environment);

  // Replaces with *** each collected secret, also if it is truncated, and each one that `text`
  // itself names.
  std::string mask_text(std::string_view text) const;
  // Masks each argument, and the value that follows a secret's option.
  void mask_command(std::span<std::string> arguments) const;

 private:
  void add_secret(std::string_view value);

  // Every substring of the collected secrets that is long enough to be masked by itself.
  std::unordered_set<std::string> fragments_;
};

}  // namespace wirecheck
