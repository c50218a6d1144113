import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs Wirecheck's gate on the adapter. */
class ConformanceTest {
  @Test
  void conforms() throws Exception {
    String list = Path.of("known-failures.txt").toAbsolutePath().toString();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var gate = new ProcessBuilder("wirecheck", "run", "--known-failures", list, "--");
    gate.command().addAll(List.of(java, "-cp", System.getProperty("java.class.path"), "Adapter"));

    Process run = gate.redirectErrorStream(true).start();
    String output = new String(run.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, run.waitFor(), "\n" + output);
  }
}
