// What someone else's coverage-guided fuzzer needs of us: a request for each input, a verdict on
// the reply, and an explanation of a wrong one. `wirecheck oracle` and wirecheck::fuzz are this.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "diagnosis/diagnosis.h"
#include "guided/inputs.h"

namespace wirecheck::guided {

// Writes the vector to the file that WIRECHECK_SAVE names, if any.
void save_if_wanted(const Request& request, std::string_view rule = {});

// Each function throws a UserError if the implementation cannot be checked.
class Oracle final : private Subject {
 public:
  // The reply to a line of the protocol, neither with its LF. Nothing if the implementation is
  // gone.
  using Call = std::function<std::optional<Bytes>(const std::string& request)>;
  // Takes what is known of a failure before more is asked, which may end the process.
  using Warn = std::function<void(const std::string& text)>;

  // Says hello.
  Oracle(Call call, Warn warn, Policy policy = {}, Values constants = {});

  Offered offered() const { return offer_.operations; }
  std::optional<Request> read(Bytes input) const {
    return read_input(input, offered(), constants_);
  }
  // The report, if the answer is wrong.
  std::optional<std::string> check(const Request& request);

 private:
  const Offer& offer() const override { return offer_; }
  std::vector<Observation> observe(std::span<const Request> requests, Wait wait) override;
  void restart() override {}

  Observation ask(const Request& request);
  Finding explain(const Request& request);

  Call call_;
  Warn warn_;
  Policy policy_;
  Values constants_;
  Offer offer_;
};

}  // namespace wirecheck::guided
