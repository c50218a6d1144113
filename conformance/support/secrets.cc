#include "support/secrets.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "support/characters.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

constexpr std::string_view kMask = "***";
// A shorter value would match ordinary text, so it is masked only behind its name.
constexpr std::size_t kMinSecretSize = 4;
// Any part of a secret of this size is masked, so a truncated or wrapped secret is too.
constexpr std::size_t kFragmentSize = 8;

constexpr std::string_view kSecretSuffixes[] = {
    "token",      "tokens",      "secret",        "secrets", "password", "passwd",    "passphrase",
    "credential", "credentials", "authorization", "cookie",  "apikey",   "accesskey", "privatekey"};
constexpr std::string_view kSecretWords[] = {"auth", "bearer", "pass", "dsn"};
// These mark a secret only behind another word: API_KEY and MYSQL_PWD, but not --key or PWD.
constexpr std::string_view kQualifiedSecretWords[] = {"key", "keys", "pat", "pwd"};
// A name that ends with one of these refers to a secret without being one: TOKEN_FILE, AuthError.
constexpr std::string_view kReferenceWords[] = {"file", "path", "dir",   "sock",     "url",
                                                "uri",  "name", "error", "exception"};

bool is_name_character(char byte) { return is_alphanumeric(byte) || Bytes("_-.").contains(byte); }

bool is_secret_name(std::string_view name) {
  std::string spaced;
  for (char previous = ' '; const char byte : name) {
    if (is_ascii_capital(byte) && previous >= 'a' && previous <= 'z') spaced += ' ';
    spaced += is_alphanumeric(byte) ? byte : ' ';
    previous = byte;
  }
  spaced = lowercase_ascii(spaced);
  const std::vector<std::string_view> words = split(spaced);
  if (words.empty() || std::ranges::contains(kReferenceWords, words.back())) return false;
  return std::ranges::any_of(words, [&](std::string_view word) {
    return std::ranges::contains(kSecretWords, word) ||
           (word != words.front() && std::ranges::contains(kQualifiedSecretWords, word)) ||
           std::ranges::any_of(kSecretSuffixes,
                               [&](std::string_view suffix) { return word.ends_with(suffix); });
  });
}

bool is_secret_option(std::string_view argument) {
  return argument.starts_with('-') && std::ranges::all_of(argument, is_name_character) &&
         is_secret_name(argument);
}

// Returns the value at the start of `text`: the inside of its quotes, or else up to a `terminator`.
std::string_view get_value(std::string_view text, std::string_view terminators) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (!text.starts_with('"') && !text.starts_with('\''))
    return text.substr(0, text.find_first_of(terminators));
  return text.substr(1, text.find(text.front(), 1) - 1);
}

// Returns the secret that `rest` assigns to the name before it, or an empty view.
std::string_view get_named_value(std::string_view name, std::string_view rest) {
  if (rest.starts_with("://")) {
    const std::string_view authority = rest.substr(3, rest.find_first_of(" \t\n\"'/", 3) - 3);
    const std::string_view user_info = authority.substr(0, authority.rfind('@'));
    if (user_info.size() == authority.size()) return {};
    // Without a colon, the user name is commonly a token.
    return user_info.substr(user_info.find(':') + 1);
  }
  if (!is_secret_name(name)) return {};
  if (rest.starts_with('=')) return get_value(rest.substr(1), " \t\r\n&;\"'");
  if (rest.starts_with(' ') && name.starts_with('-') && !rest.starts_with(" -"))
    return get_value(rest, " \t\r\n&;\"'");
  // A header, or a member of a JSON object or a Python dictionary.
  if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
  if (!rest.starts_with(':') || rest.starts_with("::")) return {};
  return get_value(rest.substr(1), "\r\n\"'");
}

// Returns views into `text`.
std::vector<std::string_view> find_named_secrets(std::string_view text) {
  std::vector<std::string_view> secrets;
  for (auto it = text.begin(); it != text.end();) {
    const auto name_start = std::find_if(it, text.end(), is_name_character);
    it = std::find_if_not(name_start, text.end(), is_name_character);
    const std::string_view value = get_named_value({name_start, it}, {it, text.end()});
    if (!value.empty()) secrets.push_back(value);
  }
  return secrets;
}

// Returns the whole value of NAME=VALUE, which can contain spaces, if NAME marks a secret.
std::string_view get_assigned_secret(std::string_view entry) {
  const std::string_view name = get_until(entry, '=');
  return std::ranges::all_of(name, is_name_character) && is_secret_name(name) ? entry : "";
}

}  // namespace

SecretMasker::SecretMasker(std::span<const std::string> arguments,
                           std::span<const std::string> environment) {
  for (const std::span<const std::string> entries : {arguments, environment}) {
    for (std::string_view previous; const std::string& entry : entries) {
      if (is_secret_option(previous) && !entry.starts_with('-')) add_secret(entry);
      // In a shell's script, a space ends the value.
      if (previous != "-c" && previous != "--baseline") add_secret(get_assigned_secret(entry));
      for (const std::string_view secret : find_named_secrets(entry)) add_secret(secret);
      previous = entry;
    }
  }
}

void SecretMasker::add_secret(std::string_view value) {
  // A flag or the path of a credentials file is no secret, and would mask much else.
  std::error_code error;
  if (value.size() < kMinSecretSize || value == "true" || value == "false" ||
      (value.starts_with('/') && std::filesystem::exists(value, error)))
    return;
  const std::size_t size = std::min(value.size(), kFragmentSize);
  for (std::size_t offset = 0; offset + size <= value.size(); ++offset)
    fragments_.emplace(value.substr(offset, size));
}

std::string SecretMasker::mask_text(std::string_view text) const {
  std::vector<bool> is_masked(text.size());
  const auto mask_part = [&](std::string_view part) {
    std::fill_n(is_masked.begin() + (part.data() - text.data()), part.size(), true);
  };
  for (const std::string_view secret : find_named_secrets(text)) mask_part(secret);
  for (std::size_t size = kMinSecretSize; size <= kFragmentSize; ++size) {
    for (std::size_t offset = 0; offset + size <= text.size(); ++offset) {
      const std::string_view part = text.substr(offset, size);
      if (fragments_.contains(std::string(part))) mask_part(part);
    }
  }
  std::string masked;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!is_masked[i]) {
      masked += text[i];
    } else if (i == 0 || !is_masked[i - 1]) {
      masked += kMask;
    }
  }
  return masked;
}

void SecretMasker::mask_command(std::span<std::string> arguments) const {
  for (bool is_secret_value = false; std::string& argument : arguments) {
    const bool is_secret = is_secret_value && !argument.starts_with('-');
    is_secret_value = is_secret_option(argument);
    argument = is_secret ? std::string(kMask) : mask_text(argument);
  }
}

}  // namespace wirecheck
