package dev.tarn.installer;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real {@code tarn} script in a tiny checkout, whose "Maven" only notes that it was run. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String REBUILD = "installer/src/main/java/dev/tarn/installer/Rebuild.java";

  @TempDir Path folder;
  private Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.resolve("my checkout");
    for (String name :
        List.of(
            "pom.xml",
            ".mvn/a",
            "engine/a",
            "plugins/a",
            "visualizer/a",
            "sample-projects/a",
            "app/src/main/a")) {
      write(name, "");
    }
    write("installer/pom.xml", "");
    write(REBUILD, Files.readString(Path.of("..", REBUILD)));
    Files.copy(Path.of("../tarn"), checkout.resolve("tarn"), COPY_ATTRIBUTES);
    Path maven =
        write(
            "mvnw",
            """
            #!/bin/sh
            echo built >>builds
            echo Maven talks
            [ ! -e app/src/main/broken ] || exit 1
            mkdir -p installer/target/quick/dist
            echo "\\"--class-path=$PWD/classes\\"" >installer/target/quick/dist/java.args
            """);
    Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwx------"));
    Path main =
        write(
            "Main.java",
            """
            package dev.tarn.app;
            class Main {
              static void main(String[] arguments) {
                IO.print(java.util.List.of(arguments) + System.getProperty("added", ""));
              }
            }
            """);
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-d", checkout.resolve("classes").toString(), main.toString());
  }

  @Test
  void buildsOnlyWhenASourceIsChangedOrDeleted() throws IOException {
    Finished first = tarn(Map.of());
    assertThat(first.output()).isEqualTo("[]");
    assertThat(first.errors()).contains("Maven talks");

    write("app/src/test/a", "tests are not part of the product");
    assertThat(tarn(Map.of())).isEqualTo(new Finished(0, "[]", ""));
    assertThat(builds()).isEqualTo(1);

    write("app/src/main/a", "changed");
    tarn(Map.of());
    assertThat(builds()).isEqualTo(2);

    Files.delete(checkout.resolve("app/src/main/a"));
    tarn(Map.of());
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void aFailedBuildStartsNothingAndIsTriedAgain() throws IOException {
    tarn(Map.of());
    Path broken = write("app/src/main/broken", "");
    Finished failed = tarn(Map.of());
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.output()).isEmpty();

    Files.delete(broken);
    assertThat(tarn(Map.of()).output()).isEqualTo("[]");
    assertThat(builds()).isEqualTo(3);
  }

  @Test
  void twoLaunchesAtOnceShareOneBuild() throws Exception {
    Callable<String> launch = () -> tarn(Map.of()).output();
    try (var threads = Executors.newCachedThreadPool()) {
      assertThat(threads.invokeAll(List.of(launch, launch))).map(Future::get).containsOnly("[]");
    }
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void argumentsSurviveALinkAndTheCLocale() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/tarn"));
    Files.writeString(folder.resolve("call"), "exec ./link 'Zürich 東京' '' '*' @Main.java");

    Finished run = run(Map.of("LC_ALL", "C", "TARN_OPTS", "-Xss2m -Dadded=*"), "sh", "call");

    assertThat(run.output()).isEqualTo("[Zürich 東京, , *, @Main.java]*");
  }

  @Test
  void anOldJdkIsRefusedByNameOrPassedOver() throws IOException {
    write("old/release", "JAVA_VERSION=\"1.8.0_402\"\n");
    Files.createDirectory(checkout.resolve("old/bin"));
    Files.copy(checkout.resolve("mvnw"), checkout.resolve("old/bin/javac"), COPY_ATTRIBUTES);
    String old = checkout.resolve("old").toString();

    Finished refused = tarn(Map.of("TARN_JAVA_HOME", old));
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.errors()).contains(old, "not a JDK 25");

    String path = System.getProperty("java.home") + "/bin:" + System.getenv("PATH");
    assertThat(tarn(Map.of("TARN_JAVA_HOME", "", "JAVA_HOME", old, "PATH", path)).output())
        .isEqualTo("[]");
  }

  private Finished tarn(Map<String, String> environment) throws IOException {
    return run(environment, checkout.resolve("tarn").toString());
  }

  private Finished run(Map<String, String> environment, String... command) throws IOException {
    var process = new ProcessBuilder(command).directory(folder.toFile());
    process.environment().put("TARN_JAVA_HOME", System.getProperty("java.home"));
    process.environment().remove("TARN_OPTS");
    process.environment().putAll(environment);
    return Finished.run(process, folder);
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }

  private Path write(String name, String text) throws IOException {
    Path file = checkout.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
