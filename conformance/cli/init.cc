#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <span>
#include <vector>

#include "cli/arguments.h"
#include "cli/languages.h"
#include "support/embedded.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/split.h"
#include "support/user_error.h"
#include "wirecheck/text.h"

namespace wirecheck {

std::span<const EmbeddedFile> starter_files();

namespace {

namespace fs = std::filesystem;

// A service that builds the fuzz target in a container.
struct FuzzService {
  // Relative to the project's root, where `init` is run.
  std::string_view directory;
  std::string_view add_project, build_script, contact_fields;
};

constexpr FuzzService kClusterFuzzLite{".clusterfuzzlite", "COPY . $SRC/project",
                                       ".clusterfuzzlite/build.sh", ""};
constexpr FuzzService kOssFuzz{
    "oss-fuzz",
    "# Placeholder: put in the URL of your repository.\n"
    "RUN git clone --depth 1 https://github.com/OWNER/PROJECT.git $SRC/project",
    "build.sh",
    "# Placeholders: put in your project's URLs, and a committer who has a Google account.\n"
    "homepage: https://github.com/OWNER/PROJECT\n"
    "main_repo: https://github.com/OWNER/PROJECT.git\n"
    "primary_contact: PLACEHOLDER@example.invalid\n"};

struct InitArguments {
  std::string language;
  std::string folder;
  bool fuzz = false;
};

std::string language_names() {
  std::vector<std::string_view> names;
  for (const Language& language : kLanguages) names.push_back(language.name);
  return fmt::to_string(fmt::join(names, ", "));
}

const Language& find_language(const std::string& given) {
  const std::string name = lowercase_ascii(given);
  for (const Language& language : kLanguages) {
    if (name == language.name || std::ranges::contains(split(language.aliases), name))
      return language;
  }
  throw UserError(
      fmt::format("there is no starter for {}; choose one of {}", quote(given), language_names()));
}

// Spelled so that no program takes it for an option, and no shell looks for it on the PATH.
std::string path_word(const fs::path& path, bool is_program) {
  const std::string text = path.string();
  const bool plain = std::isalnum(text.front() & 0xFF) != 0 || path.is_absolute() ||
                     text.starts_with("./") || text.starts_with("../");
  return plain && (!is_program || path.has_parent_path()) ? text : "./" + text;
}

std::string command_in(const fs::path& folder, std::string_view pattern) {
  std::vector<std::string> words;
  for (const std::string_view word : split(pattern)) {
    words.push_back(word.starts_with("./") ? path_word(folder / word.substr(2), words.empty())
                                           : std::string(word));
  }
  return shell_words(words);
}

// As one word for a shell, which no program takes for an option.
std::string folder_word(const fs::path& folder) {
  const std::string word = folder.empty() ? "." : path_word(folder, /*is_program=*/false);
  return shell_words({&word, 1});
}

struct NewFile {
  fs::path path;
  std::string content;

  bool exists() const {
    std::error_code unknown;
    return fs::exists(fs::symlink_status(path, unknown));
  }
};

std::string_view get_template(std::string_view name) {
  const std::string path = fmt::format("conformance/adapters/starters/{}", name);
  return std::ranges::find(starter_files(), path, &EmbeddedFile::path)->content;
}

void add_files(std::string_view names, const fs::path& folder, std::vector<NewFile>& files) {
  for (const std::string_view name : split(names))
    files.push_back({folder / name.substr(name.find('/') + 1), std::string(get_template(name))});
}

void add_service_files(const FuzzService& service, const FuzzImage& image, const fs::path& folder,
                       std::vector<NewFile>& files) {
  const std::string target_directory =
      folder_word(folder.is_absolute() ? fs::proximate(folder) : folder);
  const std::pair<Bytes, Bytes> placeholders[] = {
      {"# @LICENSE_HEADER@\n", get_template("any/license-header.txt")},
      {"@LANGUAGE@", image.language},
      {"@SANITIZER@", image.sanitizer},
      {"@IMAGE_SETUP@", image.setup},
      {"@ADD_PROJECT@", service.add_project},
      {"@BUILD_SCRIPT@", service.build_script},
      {"@CONTACT_FIELDS@", service.contact_fields},
      {"@VERSION@", WIRECHECK_VERSION},
      {"@FOLDER@", target_directory}};
  const std::size_t first = files.size();
  add_files(fmt::format("any/Dockerfile any/project.yaml {}", image.build_script),
            service.directory, files);
  for (auto& [path, text] : std::span(files).subspan(first)) {
    for (const auto& [placeholder, value] : placeholders) {
      for (std::size_t at = 0; (at = text.find(placeholder, at)) != Bytes::npos; at += value.size())
        text.replace(at, placeholder.size(), value);
    }
  }
}

// All or none, so that the same command can be given again.
void create_all(std::span<const NewFile> files) {
  std::size_t created = 0;
  try {
    for (; created < files.size(); ++created) {
      create_file(files[created].path, files[created].content);
    }
  } catch (const UserError&) {
    for (const NewFile& file : files.first(created)) fs::remove(file.path);
    throw;
  }
}

// Says whether the adapter is new. Of the files beside it, such as a pom.xml, the project may have
// its own already.
bool write_starter(const Language& language, const fs::path& folder, bool fuzz) {
  std::vector<NewFile> files;
  add_files(language.adapter, folder, files);
  const bool extending = fuzz && std::ranges::all_of(files, &NewFile::exists);
  if (const auto taken = std::ranges::find_if(files, &NewFile::exists);
      taken != files.end() && !extending) {
    throw UserError(printable(taken->path.string()) +
                    " already exists, so nothing was written; name another folder after the "
                    "language");
  }
  add_files(language.test.files, folder, files);
  if (!language.test.files.empty()) add_files("any/known-failures.txt", folder, files);
  if (fuzz) {
    add_files(language.fuzz.files, folder, files);
    if (language.image.sanitizer != "none")
      add_service_files(kClusterFuzzLite, language.image, folder, files);
    add_service_files(kOssFuzz, language.image, folder, files);
  }

  std::string account;
  for (const NewFile& file : files) {
    account += fmt::format(fmt::runtime(file.exists() ? "Left {} as it was\n" : "Wrote {}\n"),
                           printable(file.path.string()));
  }
  std::erase_if(files, std::mem_fn(&NewFile::exists));
  create_all(files);
  fmt::print("{}", account);
  return !extending;
}

int init_command(const std::string& program, const InitArguments& arguments) {
  const Language& language = find_language(arguments.language);
  const fs::path folder = arguments.folder;
  if (arguments.fuzz && language.fuzz.files.empty()) {
    throw UserError(
        fmt::format("there is no fuzz target for {}; C and C++ link wirecheck::fuzz "
                    "(docs/use/guided-fuzzing.md)",
                    language.name));
  }
  const bool is_new = write_starter(language, folder, arguments.fuzz);

  const auto advise = [&](Bytes purpose, Bytes command) {
    fmt::print("\n{}\n\n  {}\n", purpose,
               folder.empty() ? std::string(command)
                              : fmt::format("(cd {} && {})", folder_word(folder), command));
  };
  if (is_new) fmt::print("{}\n", language.what_is_left);
  if (is_new && !language.test.files.empty())
    advise("Its test runs the gate:", language.test.command);
  if (arguments.fuzz) advise("Fuzz it, here for a minute:", language.fuzz.command);
  if (!is_new) return 0;
  const std::string build =
      language.build.empty() ? "" : command_in(folder, language.build) + " && ";
  fmt::print("\nStart by checking it with:\n\n  {}{} run -- {}\n", build,
             shell_words({&program, 1}), command_in(folder, language.start));
  return 0;
}

}  // namespace

void add_init(CLI::App& root, Invocation& call) {
  const auto arguments = std::make_shared<InitArguments>();
  CLI::App& app =
      *root.add_subcommand("init", "Write a starter adapter and its test; never overwrites a file");
  app.add_option("language", arguments->language, language_names())->required()->type_name("");
  app.add_option("folder", arguments->folder, "Where to write it; made if it is missing [.]")
      ->type_name("");
  app.add_flag("--fuzz", arguments->fuzz,
               "Add a coverage-guided fuzz target, with ./.clusterfuzzlite and ./oss-fuzz");
  app.footer("Examples:\n  wirecheck init python\n  wirecheck init rust tests/adapter --fuzz");
  app.callback([arguments, &call] { call.status = init_command(call.program, *arguments); });
}

}  // namespace wirecheck
