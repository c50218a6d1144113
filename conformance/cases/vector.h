// Vector files (docs/spec/vectors.md): reading, checking and writing them.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/operation.h"

namespace wirecheck {

struct ToleratedAnswer {
  std::vector<std::string> tolerances;
  Reply answer;
};

struct Vector {
  std::string id;
  std::string rule;
  std::string catches;
  // Requests to send first, for a fault that needs earlier state.
  std::vector<Request> after;
  Request request;
  Reply expect;
  std::vector<ToleratedAnswer> tolerated;
};

inline constexpr std::size_t kMaxVectorFileSize = 256 << 20;

// Vectors in the order in which they came, each ID once.
class VectorSet {
 public:
  explicit VectorSet(std::span<const Vector> vectors = {}) {
    for (const Vector& vector : vectors) add(vector);
  }

  // Another copy of the same case changes nothing. False if the ID is that of a different one.
  bool add(Vector vector);
  const std::vector<Vector>& all() const { return vectors_; }

 private:
  std::vector<Vector> vectors_;
  std::map<std::string, std::size_t> indexes_;
};

// Adds the vectors of one file. Throws a UserError with the file's name, the line and the cause if
// the file is malformed, reuses an ID, or holds an answer that the judge disagrees with.
void parse_vectors(std::string_view file_name, std::string_view text, VectorSet& vectors);

// Adds those of a file, or of every .json file in a folder.
void load_vectors(const std::filesystem::path& path, VectorSet& vectors);

// The files of vectors/, compiled in.
const std::vector<Vector>& golden_vectors();

// A vector for a request that was found to fail, with the reference's answer.
Vector vector_for(std::string_view rule, std::string catches, Request request,
                  std::vector<Request> after = {});

// A whole file.
std::string write_vectors(std::span<const Vector> vectors);

}  // namespace wirecheck
