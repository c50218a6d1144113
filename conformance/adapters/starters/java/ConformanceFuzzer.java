import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.Objects;

/** A Jazzer target. `wirecheck oracle` makes a request of each input, and judges the reply. */
public final class ConformanceFuzzer {
  private static Writer toOracle;
  private static BufferedReader fromOracle;

  public static void fuzzerInitialize() throws IOException {
    var command = new ProcessBuilder("wirecheck", "oracle");
    Process oracle = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    toOracle = oracle.outputWriter(UTF_8);
    fromOracle = oracle.inputReader(UTF_8);
  }

  private static String exchange(String line) throws IOException {
    toOracle.append(line).append('\n').flush();
    return Objects.requireNonNull(fromOracle.readLine(), "wirecheck oracle has ended");
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    String line = exchange(HexFormat.of().formatHex(input));
    while (Character.isDigit(line.charAt(0))) {
      line = exchange(Adapter.answer(line));
    }
    if (!line.equals("pass")) {
      throw new AssertionError("\n" + line.replace('\t', '\n'));
    }
  }
}
