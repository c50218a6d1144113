// The reports of docs/use/reports.md, each as the whole content of its file.
#pragma once

#include <string>

#include "core/results.h"

namespace wirecheck {

std::string html_report(const Results& results);
std::string markdown_report(const Results& results);
std::string junit_report(const Results& results);
std::string json_report(const Results& results);

}  // namespace wirecheck
