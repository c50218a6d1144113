// What `init` writes and advises for each language.
#pragma once

#include <string_view>

namespace wirecheck {

// How OSS-Fuzz and ClusterFuzzLite build a language's fuzz target.
struct FuzzImage {
  // Its name in project.yaml.
  std::string_view language;
  // A path among the templates.
  std::string_view build_script;
  // ClusterFuzzLite rejects the sanitizer "none".
  std::string_view sanitizer = "address";
  // Dockerfile lines that run before the project is added.
  std::string_view setup;
};

struct Language {
  // Files, as their paths among the starters, and a command line to run where they were written.
  struct Kit {
    std::string_view files, command;
  };

  std::string_view name;
  std::string_view aliases;
  std::string_view adapter;
  // Command lines, in which a word that starts with ./ is a path in the user's folder.
  std::string_view build, start;
  Kit test, fuzz;
  FuzzImage image;
  std::string_view what_is_left =
      "One operation works, and a TODO marks where your code goes for each of the others.";
};

inline constexpr Language::Kit kJazzerJs{
    "javascript/conformance_fuzzer.mjs",
    "npm install --save-dev @jazzer.js/core esbuild && npx esbuild conformance_fuzzer.mjs --bundle "
    "--platform=node --format=esm --outfile=build/fuzzer.mjs && "
    "npx jazzer build/fuzzer.mjs -- -max_total_time=60"};

inline constexpr FuzzImage kJavaScriptImage{"javascript", "javascript/build.sh", "none"};

inline constexpr Language kLanguages[] = {
    {.name = "python",
     .aliases = "py python3",
     .adapter = "python/adapter.py",
     .start = "python3 ./adapter.py",
     .test = {"python/test_conformance.py", "python3 -m pytest"},
     .fuzz = {"python/conformance_fuzzer.py",
              "pip install atheris && python3 conformance_fuzzer.py -max_total_time=60"},
     .image = {"python", "python/build.sh"}},
    {.name = "javascript",
     .aliases = "js mjs node nodejs node.js",
     .adapter = "javascript/adapter.mjs",
     .start = "node ./adapter.mjs",
     .test = {"javascript/conformance.test.mjs", "node --test conformance.test.mjs"},
     .fuzz = kJazzerJs,
     .image = kJavaScriptImage},
    {.name = "typescript",
     .aliases = "ts mts",
     .adapter = "typescript/adapter.mts",
     .build = "npm install --save-dev tsx @types/node",
     .start = "node --import tsx ./adapter.mts",
     .test = {"typescript/conformance.test.mts", "node --import tsx --test conformance.test.mts"},
     .fuzz = kJazzerJs,
     .image = kJavaScriptImage},
    {.name = "go",
     .aliases = "golang",
     .adapter = "go/main.go",
     .start = "go run ./main.go",
     .test = {"go/conformance_test.go", "go test"},
     .fuzz = {"go/fuzz_test.go", "go test -run FuzzConformance -fuzz . -fuzztime 60s"},
     .image = {"go", "go/build.sh"}},
    {.name = "rust",
     .aliases = "rs cargo",
     .adapter = "rust/Cargo.toml rust/src/lib.rs rust/src/main.rs",
     // The user's Cargo settings may name another folder for the results.
     .build = "cargo build --manifest-path ./Cargo.toml --target-dir ./target",
     .start = "./target/debug/adapter",
     .test = {"rust/tests/conformance.rs", "cargo test"},
     .fuzz = {"rust/fuzz/Cargo.toml rust/fuzz/conformance_fuzzer.rs",
              "cargo install --locked cargo-fuzz && "
              "cargo fuzz run --sanitizer none conformance_fuzzer -- -max_total_time=60"},
     .image =
         {.language = "rust",
          .build_script = "rust/build.sh",
          .setup =
              "# The image pins a compiler that is older than Rust 1.100.\n"
              "ENV RUSTUP_TOOLCHAIN=nightly\n"
              "RUN rustup toolchain install nightly --profile minimal --component rust-src && \\\n"
              "    rustup default nightly\n"}},
    {.name = "java",
     .adapter = "java/Adapter.java",
     .start = "java ./Adapter.java",
     .test = {"java/ConformanceTest.java java/pom.xml", "mvn --quiet test"},
     .fuzz = {"java/ConformanceFuzzer.java", "mvn --quiet -P fuzz"},
     .image = {"jvm", "java/build.sh"}},
    {.name = "c",
     .adapter = "c/adapter.c",
     .build = "cc -o ./adapter ./adapter.c",
     .start = "./adapter",
     .test =
         {"c/CMakeLists.txt",
          "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure"}},
    {.name = "gno",
     .adapter = "gno/adapter.py gno/calls.gno",
     .start = "python3 ./adapter.py PACKAGE_FOLDER",
     .what_is_left = "It calls upstream's API; edit calls.gno if your package has another."},
};

}  // namespace wirecheck
