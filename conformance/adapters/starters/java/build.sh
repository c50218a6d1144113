#!/bin/bash
# @LICENSE_HEADER@

set -eu
# Only $OUT reaches the machines that fuzz, and the target starts `wirecheck oracle`.
mkdir -p "$OUT/wirecheck"
cp -r "$SRC/wirecheck/bin" "$SRC/wirecheck/libexec" "$OUT/wirecheck"

command -v mvn >/dev/null || { apt-get update && apt-get install -y maven; }
cd @FOLDER@
# The image has Java 17.
mvn --batch-mode test-compile dependency:copy-dependencies -Dmaven.compiler.release=17 \
  -DoutputDirectory="$OUT/jars"
jar cf "$OUT/jars/adapter.jar" -C target/test-classes .

# OSS-Fuzz treats any executable that contains this word as a fuzz target. The quotes split it
# because the wirecheck executable embeds this script.
marker=LLVMFuzzer'TestOneInput'
cat >"$OUT/conformance_fuzzer" <<END
#!/bin/sh
# $marker
here=\$(realpath "\$(dirname "\$0")")
export PATH="\$here/wirecheck/bin:\$PATH" LD_LIBRARY_PATH="$JVM_LD_LIBRARY_PATH:\$here"
exec "\$here/jazzer_driver" --agent_path="\$here/jazzer_agent_deploy.jar" \\
  --cp="\$(printf %s: "\$here"/jars/*.jar)" --target_class=ConformanceFuzzer "\$@"
END
chmod +x "$OUT/conformance_fuzzer"
