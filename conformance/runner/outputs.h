// The reports that go to files, each asked for by an option of its name.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/results.h"
#include "support/secrets.h"

namespace wirecheck {

struct ReportFormat {
  std::string option;
  std::string help;
  std::string (*render)(const Results& results);
  // How every such report starts, and what it has soon after.
  std::string_view opening, signature;
};

std::span<const ReportFormat> report_formats();

// An empty path means that the file is not wanted.
struct Outputs {
  // By option.
  std::map<std::string, std::filesystem::path> reports;
  // The vector file that each finding's example is added to.
  std::filesystem::path saved_vectors;
};

// Throws a UserError if a file could not be written, or would overwrite another, an input, or a
// file that an adapter's command names.
void check_outputs(const Outputs& outputs, std::vector<std::filesystem::path> inputs,
                   std::span<const std::string> commands);

// Empties the file if it is the report of an earlier run, and says whether it was.
bool retire_report(const std::filesystem::path& path);

// Masks the secrets in `results`, reports to the terminal, and writes every file even if another
// fails. Returns the exit status.
int publish(Results results, const Outputs& outputs, const SecretMasker& masker);

}  // namespace wirecheck
