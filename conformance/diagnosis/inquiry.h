// Sorts the failures of a search by their causes, one experiment after another.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "diagnosis/lead.h"

namespace wirecheck {

// A lead, with the failures that it accounts for.
struct Trail {
  Lead lead;
  // The failure that it started from.
  const Record::Failure* origin;
  const Bucket* bucket;
  // Whether the list of known failures has that one.
  bool listed;
  // Whether it passes in a fresh process.
  bool stateful = false;
  std::size_t cases = 0;
};

class Inquiry {
 public:
  Inquiry(const Plan& plan, const Record& record, Laboratory& laboratory, Evidence& evidence);

  const std::deque<Trail>& trails() const { return trails_; }
  // Whether any failure was seen to need earlier requests.
  bool found_state() const { return has_state_; }
  // Indexes into those. The failures that were not recorded go with most of their bucket.
  std::size_t trail_of(const Record::Failure& failure) const { return *owners_[index_of(failure)]; }
  std::size_t trail_of_bucket(std::size_t bucket) const { return bucket_owners_.at(bucket); }

 private:
  struct Suspect {
    const Evidence::Sample* sample;
    // What is left of it, once the conditions found so far have been taken out.
    std::optional<Request> remainder;
  };

  std::size_t index_of(const Record::Failure& failure) const {
    return &failure - record_.failures.data();
  }
  const Bucket& bucket_of(const Suspect& suspect) const {
    return record_.buckets[suspect.sample->failure->bucket];
  }
  Request request_of(const Suspect& suspect) const;
  void own(const Record::Failure& failure, std::size_t trail);

  void follow_all(bool listed);
  void look_for_state();
  void make_regular();
  void follow(Suspect& suspect);
  void claim(std::size_t trail);
  std::set<std::string> characters_of_suspects() const;
  void share_out_the_rest();

  const Plan& plan_;
  const Record& record_;
  Laboratory& laboratory_;
  Evidence& evidence_;

  std::vector<Suspect> suspects_;
  bool has_state_ = false;
  Clauses known_;
  std::deque<Trail> trails_;
  std::vector<std::optional<std::size_t>> owners_;
  std::map<std::size_t, std::size_t> bucket_owners_, trails_from_;
};

}  // namespace wirecheck
