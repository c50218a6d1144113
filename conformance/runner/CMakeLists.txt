find_package(PkgConfig REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.41)
wirecheck_layer(
  adapter.cc bench.cc check.cc outputs.cc patience.cc pipeline.cc probe.cc process.cc
  scorekeeper.cc window.cc
  gate/baseline.cc gate/fresh_failures.cc gate/gate.cc gate/ledger.cc gate/update.cc
  interop/interop.cc interop/trip.cc
  ON wirecheck_diagnosis wirecheck_reports PkgConfig::libuv)
