// Times the calls with Google Benchmark, and takes its options.
#include <benchmark/benchmark.h>
#include <simdutf.h>

#include "calls.h"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("simdutf", SIMDUTF_VERSION);
  benchmark::AddCustomContext("kernel", std::string(simdutf::get_active_implementation()->name()));
  benchmark::AddCustomContext("compiler", WIRECHECK_COMPILER);
  for (const wirecheck::bench::Call& call : wirecheck::bench::all_calls()) {
    benchmark::RegisterBenchmark(call.name.c_str(), [call](benchmark::State& state) {
      const wirecheck::bench::Pass pass = call.prepare();
      // The first pass warms the caches and grows the buffers.
      const auto calls = static_cast<benchmark::IterationCount>(pass());
      while (state.KeepRunningBatch(calls)) pass();
    });
  }
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : 0;
}
