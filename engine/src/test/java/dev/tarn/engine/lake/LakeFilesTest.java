package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lakes that were moved, copied or damaged. */
class LakeFilesTest extends LakeFixture {
  @ParameterizedTest
  @ValueSource(strings = {"with space", "千秋 é", "100%25 #1 'q'", "[ab]{uuid}", "id=7"})
  void aCopyStandsAlone(String name) throws IOException {
    Path original = temporary.resolve(name).resolve("lake");
    lake = Lake.open(original);
    append("SELECT 1 AS id, 'a' AS v");
    append("SELECT 2 AS id, 'b' AS v, {'x': 1} AS s", "v");
    var before = contents(original);

    lake = Lake.open(copy(original, temporary.resolve(name + " copy")));
    append("SELECT 3 AS id");
    assertThat(scan().sql(RowFilter.ANY)).contains(" copy");
    TableChange full = append("SELECT 4 AS id");
    overwrite("SELECT 5 AS id, 'e' AS v");
    commit(appending(TableName.parse("new.table")), "SELECT 6 AS id");
    assertThat(contents(original)).isEqualTo(before);

    Files.move(original, temporary.resolve("gone"));
    lake =
        Lake.open(
            Files.move(temporary.resolve(name + " copy"), temporary.resolve("moved " + name)));
    assertThat(rows(scan(full)))
        .containsExactly("1|a|null", "2|b|{'x': 1}", "3|null|null", "4|null|null");
    assertThat(rows()).containsExactly("5|e");
    assertThat(rows(lake.view().metadata(TABLE, "files"))).hasSize(1);
    assertThat(rows(lake.view().scan(TableName.parse("new.table"), TableVersion.CURRENT)))
        .containsExactly("6");
  }

  /** The original is still there, and must not stand in. */
  @Test
  void everyMissingOrDamagedFileIsNamed() throws IOException {
    append("SELECT i AS id, 'v' || i AS v FROM range(1000) t(i)");
    Path copy = copy(folder, temporary.resolve("copy"));
    List<Path> files =
        contents(copy).keySet().stream()
            .filter(file -> Files.isRegularFile(file) && !file.endsWith(".running"))
            .toList();
    assertThat(files).hasSize(5);
    for (Path file : files) {
      byte[] bytes = Files.readAllBytes(file);
      byte[] scrambled = bytes.clone();
      Arrays.fill(scrambled, 4, bytes.length / 2, (byte) 0xff);
      List<byte[]> damages =
          new ArrayList<>(
              List.of(Arrays.copyOf(bytes, bytes.length / 2), new byte[bytes.length], scrambled));
      if (file.toString().endsWith(".avro")) {
        damages.add(Arrays.copyOf(bytes, avroHeaderLength(bytes)));
        damages.add(Arrays.copyOf(bytes, bytes.length - 20));
      }
      for (byte[] damaged : damages) {
        Files.write(file, damaged);
        assertUnreadable(copy, file);
      }
      if (!file.endsWith("catalog.db")) {
        Files.delete(file);
        assertUnreadable(copy, file);
      }
      Files.write(file, bytes);
    }
  }

  @Test
  void aDamagedManifestListIsNotBuiltOn() throws IOException {
    append("SELECT 1 AS id");
    Path list =
        contents(folder).keySet().stream()
            .filter(file -> file.toString().contains("snap-"))
            .findFirst()
            .orElseThrow();
    byte[] bytes = Files.readAllBytes(list);
    Files.write(list, Arrays.copyOf(bytes, avroHeaderLength(bytes)));
    lake = Lake.open(folder);
    assertThatThrownBy(() -> append("SELECT 2 AS id")).hasMessageContaining(list.toString());
  }

  @Test
  void aTableOutsideTheLakeIsOnlyRead() {
    append("SELECT 1 AS id");
    Schema schema = new Schema(NestedField.optional(1, "id", Types.IntegerType.get()));
    String outside = temporary.resolve("elsewhere/a/b").toString();
    iceberg(
        reader ->
            reader
                .catalog()
                .buildTable(TableIdentifier.parse("a.b"), schema)
                .withLocation(outside)
                .create());
    TableName name = TableName.parse("a.b");
    assertThat(rows(lake.view().scan(name, TableVersion.CURRENT))).isEmpty();
    assertThatThrownBy(() -> commit(appending(name), "SELECT 1 AS id"))
        .hasMessageContaining("outside the lake");
  }

  private void assertUnreadable(Path copy, Path file) {
    lake = Lake.open(copy);
    LakeView view = lake.view();
    assertThatThrownBy(
            () -> {
              try {
                rows(view.scan(TABLE, TableVersion.CURRENT));
              } catch (QueryException e) {
                throw view.explain(e, session);
              }
            })
        .isInstanceOf(TarnException.class)
        .hasMessageContaining(file.toString());
  }

  /** An Avro file that ends after its header is valid and empty. Header and blocks end alike. */
  private static int avroHeaderLength(byte[] bytes) {
    int end = 16;
    while (!Arrays.equals(bytes, end - 16, end, bytes, bytes.length - 16, bytes.length)) {
      end++;
    }
    return end;
  }

  private static Path copy(Path from, Path to) throws IOException {
    for (Path path : contents(from).keySet()) {
      Files.copy(path, to.resolve(from.relativize(path)));
    }
    return to;
  }
}
