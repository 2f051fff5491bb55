package dev.tarn.installer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution that this build assembled, as a real process. */
class DistributionTest {
  @TempDir Path folder;

  @Test
  void loadsAFileIntoATableAndReadsItBackWithoutUnpackingALibrary() throws IOException {
    assertThat(tarn(List.of(), "init", ".").status()).isZero();
    Files.writeString(folder.resolve("in.csv"), "city,n\nZürich,1\n東京,2\n東京,5\n");
    Files.writeString(
        folder.resolve("pipelines/load.yaml"),
        """
        tarn: 1
        nodes:
          cities: {type: read-file, path: in.csv}
          save: {type: write-table, from: cities, table: world.cities, mode: append}
        """);
    assertThat(tarn(List.of(), "run", "load").status()).isZero();

    Path loaded = folder.resolve("libraries.log");
    String query = "SELECT city, sum(n) AS n FROM world.cities GROUP BY ALL ORDER BY n";
    assertThat(tarn(List.of("-Xlog:library:file=libraries.log"), "sql", "--format", "csv", query))
        .isEqualTo(new Finished(0, "city,n\nZürich,1\n東京,7\n", ""));
    assertThat(Files.readAllLines(loaded))
        .filteredOn(line -> line.matches(".*Loaded library.*(duckdb|sqlite).*"))
        .hasSize(2)
        .allMatch(line -> line.contains(Path.of("dist", "lib").toString()));
  }

  @Test
  void aCommandLoadsLibrariesFromTheArchiveAndNoJavaFx() throws IOException {
    tarn(List.of(), "init", ".");
    tarn(List.of("-Xlog:class+load:file=classes.log"), "sql", "SELECT 1");

    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .anyMatch(line -> line.endsWith(" picocli.CommandLine source: shared objects file"))
        .noneMatch(line -> line.contains("javafx."));
  }

  @Test
  void anArchiveThatDoesNotSuitTheJvmIsIgnoredInSilence() throws IOException {
    Finished usual = tarn(List.of(), "--version");
    assertThat(usual.output()).containsPattern("^Tarn \\d");
    assertThat(usual.errors()).isEmpty();

    assertThat(tarn(List.of("-XX:-UseCompressedOops"), "--version")).isEqualTo(usual);
    Files.writeString(folder.resolve("damaged"), "not an archive".repeat(1000));
    assertThat(tarn(List.of("-XX:SharedArchiveFile=damaged"), "--version")).isEqualTo(usual);
  }

  private Finished tarn(List<String> options, String... arguments) throws IOException {
    return Finished.run(command(options, List.of(arguments)).directory(folder.toFile()), folder);
  }

  /** The distribution's {@code tarn}, with options for its JVM. */
  static ProcessBuilder command(List<String> options, List<String> arguments) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("@" + Path.of(System.getProperty("tarn.distribution"), "java.args"));
    command.addAll(options);
    command.add("dev.tarn.app.Main");
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }
}
