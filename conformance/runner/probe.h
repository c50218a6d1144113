// An adapter as the subject of a diagnosis.
#pragma once

#include "diagnosis/subject.h"
#include "runner/adapter.h"

namespace wirecheck {

// Sends them all, and stops at a reply that does not come.
std::vector<Reply> ask_all(Adapter& adapter, std::span<const Request> requests, Wait wait);

class Probe final : public Subject {
 public:
  Probe(Adapter& adapter, const Policy& policy) : adapter_(adapter), policy_(policy) {}

  const Offer& offer() const override { return adapter_.offer(); }
  std::vector<Observation> observe(std::span<const Request> requests, Wait wait) override;
  Seconds latency() const override { return adapter_.latency(); }
  void restart() override { adapter_.stop(); }
  std::string take_log() override { return adapter_.take_log(); }

 private:
  Adapter& adapter_;
  const Policy& policy_;
};

}  // namespace wirecheck
