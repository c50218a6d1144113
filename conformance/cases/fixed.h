// The cases that every `run` sends besides the vectors, so that no catch is left to luck. They are
// derived from the table: each field of each form of an operation gets them all.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "core/content.h"

namespace wirecheck {

class FixedCases {
 public:
  static const FixedCases& of(const Operation& operation);

  // Cases come in runs of this many, which are sent in order and to one process.
  static constexpr std::size_t kRun = 4;

  // Without `large` requests, the last few are left out.
  std::size_t size(bool large) const { return large ? size_ : usual_size_; }
  Request at(std::size_t number) const;

 private:
  // One field of a specimen, or several that are filled alike.
  struct Site {
    std::shared_ptr<const Content> content;
    std::vector<std::size_t> indexes;

    const Field& field() const { return content->field_at(indexes[0]); }
    Request with(const std::string& value) const;
  };
  struct Series {
    std::size_t first, count;
    std::function<Request(std::size_t)> make;
  };

  explicit FixedCases(const Operation& operation);
  void add(std::size_t count, std::function<Request(std::size_t)> make);
  // Makes one series of the cases that have been put aside one by one.
  void add_singles();
  // `values` must last.
  void add_each(const Site& site, const std::vector<std::string>& values);

  // fixed_content.cc
  void add_content(const Site& site);
  void add_labels(const std::shared_ptr<const Content>& content);
  void add_damage(const Request& specimen);
  void add_twins(const Site& site);
  void add_shifts(const std::shared_ptr<const Content>& content);
  // fixed_corruption.cc
  void add_large_invalid_inputs(std::span<const Site> bulk_sites);
  // fixed_sizes.cc
  void add_numbers(const Site& site);
  void add_sizes(const Site& site);
  void add_whole_blocks(const Site& site);
  void add_counts(const std::shared_ptr<const Content>& content);
  void add_least(const std::shared_ptr<const Content>& content);
  void add_large(const Site& site);

  Request plain_;
  std::vector<std::function<Request()>> singles_;
  std::vector<Series> series_;
  std::size_t size_ = 0, usual_size_ = 0;
};

// Letters in which a cut, a repeat or a swap shows, wherever it is.
std::string telling_text(std::size_t size, std::uint64_t seed);

}  // namespace wirecheck
