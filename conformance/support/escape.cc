#include "support/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "support/characters.h"
#include "support/hex.h"

namespace wirecheck {
namespace {

// CI services obey "::error::" and "##[error]" in a log. A name such as std::vector is left alone.
bool starts_ci_command(char before, Bytes text) {
  if (text.starts_with("##")) return true;
  return text.starts_with("::") && text.size() > 2 && std::isalpha(text[2] & 0xFF) != 0 &&
         !is_alphanumeric(before);
}

enum class Wide : std::uint8_t { as_code_points, as_bytes };

std::string escape_with(Bytes bytes, Bytes backslashed, Wide wide) {
  std::string out;
  for (char byte = ' '; !bytes.empty();) {
    const bool command = starts_ci_command(byte, bytes);
    const auto [sequence, code_point] = get_character(bytes);
    byte = sequence.front();
    if (byte >= ' ' && byte <= '~' && !command) {
      if (backslashed.contains(byte)) out += '\\';
      out += byte;
    } else if (byte == '\n' || byte == '\r' || byte == '\t') {
      out += byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : "\\t";
    } else if (sequence.size() > 1 && wide == Wide::as_code_points) {
      out += fmt::format("\\u{{{:x}}}", static_cast<std::uint32_t>(*code_point));
    } else {
      for (const char part : sequence) out += fmt::format("\\x{:02x}", part & 0xFF);
    }
  }
  return out;
}

std::string shell_word(Bytes word) {
  const auto is_plain = [](char byte) {
    return is_alphanumeric(byte) || Bytes("_-./=:,+@").contains(byte);
  };
  if (printable(word) != word || word.contains('\'')) {
    return "$'" + escape_with(word, "\\'", Wide::as_bytes) + "'";
  }
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  return "'" + std::string(word) + "'";
}

}  // namespace

std::string escape(Bytes bytes) { return escape_with(bytes, "\\\"", Wide::as_code_points); }

std::string unescape(Bytes text) {
  std::string bytes;
  for (std::size_t at = 0; (at = text.find('\\')) != Bytes::npos;) {
    bytes += text.substr(0, at);
    const char kind = text.at(at + 1);
    text.remove_prefix(at + 2);
    if (kind == 'x') {
      bytes += from_hex(text.substr(0, 2)).value();
      text.remove_prefix(2);
    } else if (kind == 'u') {
      bytes += to_utf8(std::stoul(std::string(text.substr(1, 8)), nullptr, 16));
      text.remove_prefix(text.find('}') + 1);
    } else if (kind != 'e') {
      bytes += kind == 'n' ? '\n' : kind == 'r' ? '\r' : kind == 't' ? '\t' : kind;
    }
  }
  return bytes.append(text);
}

std::string quote(Bytes bytes, std::size_t most) {
  if (bytes.size() <= most) return '"' + escape(bytes) + '"';
  return fmt::format("\"{}\"... ({})", escape(bytes.substr(0, most)),
                     counted(bytes.size(), "byte"));
}

std::string printable(Bytes text) { return escape_with(text, "", Wide::as_code_points); }

std::string shell_words(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::string with_commas(std::size_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace wirecheck
