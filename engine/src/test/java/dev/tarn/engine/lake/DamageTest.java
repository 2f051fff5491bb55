package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whichever file is damaged, a statement names it and changes nothing, or else is not affected. */
final class DamageTest extends ScriptFixture {
  private static final String ROWS = "; SELECT count(*), sum(id), sum(v) FROM shop.t";
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT count(*) FROM shop.t",
          "SELECT id, v FROM shop.t WHERE id > 2 ORDER BY id",
          "SELECT count(*) FROM shop.t.files",
          "SELECT sum(record_count) FROM shop.t.partitions",
          "SELECT count(*) FROM shop.t.all_entries",
          "SELECT count(*) FROM shop.t.all_manifests",
          "SELECT count(*) FROM table_changes('shop.t', 'first', 'main')",
          "CREATE TABLE shop.copy AS FROM shop.t; SELECT count(*) FROM shop.copy",
          "INSERT INTO shop.t VALUES (99, 0)" + ROWS,
          "UPDATE shop.t SET v = 7 WHERE id % 2 = 0" + ROWS,
          "DELETE FROM shop.t WHERE v = 0" + ROWS,
          "MERGE INTO shop.t t USING (FROM range(60)) s ON t.id = s.range WHEN NOT MATCHED THEN"
              + " INSERT (id) VALUES (s.range)"
              + ROWS,
          "CALL table_health('shop.t')",
          "CALL rewrite_data_files('shop.t', options => map('rewrite-all', 'true'))" + ROWS,
          "CALL rewrite_position_delete_files('shop.t', options => map('rewrite-all', 'true'))"
              + ROWS,
          "CALL rewrite_manifests('shop.t')" + ROWS,
          "CALL expire_snapshots('shop.t', now())" + ROWS,
          "CALL remove_orphan_files('shop.t', now())" + ROWS);

  /** How many statements meet each damage. */
  private static final int TRIES = Integer.getInteger("tarn.tries", 1);

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aStatementNamesTheFileOrIsRight(int format) throws IOException {
    Random random = new Random(format + Integer.getInteger("tarn.seed", 0));
    commit(
        withProperties(Map.of("format-version", "" + format, "tarn.upsert.deletes", "equality")),
        "SELECT range AS id, range % 3 AS v FROM range(50)");
    sql("ALTER TABLE shop.t CREATE TAG first; DELETE FROM shop.t WHERE id % 7 = 1");
    commit(
        new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id")),
        "SELECT 4 AS id, 9 AS v");
    Map<String, List<String>> sound = new HashMap<>();
    STATEMENTS.forEach(statement -> sound.put(statement, trial(statement)));
    List<String> wrong = new ArrayList<>();
    int named = 0;

    for (Path file :
        contents(folder.resolve("shop")).keySet().stream().filter(Files::isRegularFile).toList()) {
      byte[] bytes = Files.readAllBytes(file);
      for (Damage damage : Damage.values()) {
        for (int i = 0; i < TRIES; i++) {
          String statement = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
          damage.apply(file, bytes, random);
          Map<Path, Integer> before = contents(folder);
          try {
            List<String> rows = trial(statement);
            if (!rows.equals(sound.get(statement))) {
              wrong.add("%s %s: %s gave %s".formatted(damage, file, statement, rows));
            }
          } catch (RuntimeException e) {
            named++;
            if (!(e instanceof TarnException) || !e.getMessage().contains(file.toString())) {
              wrong.add("%s %s: %s said %s".formatted(damage, file, statement, e));
            }
          }
          assertThat(contents(folder)).isEqualTo(before);
        }
      }
      Files.write(file, bytes);
    }

    assertThat(wrong).isEmpty();
    assertThat(named).isGreaterThan(10);
  }

  @Test
  void aTableWhoseMetadataIsLostCanBeDroppedAndRegisteredFromAnEarlierFile() throws IOException {
    sql(
        "CREATE TABLE shop.t AS SELECT 1 AS id; INSERT INTO shop.t VALUES (2); CREATE TABLE shop.u"
            + " (id int)");
    List<String> files = sql("SELECT file FROM shop.t.metadata_log_entries");
    Files.writeString(Path.of(files.getLast()), "{");
    Files.writeString(folder.resolve("shop/u/stray"), "");
    lake.close();
    assertThatThrownBy(() -> sql("CALL remove_orphan_files('shop.u', now() + INTERVAL 1 DAY)"))
        .hasMessageContaining(files.getLast());

    assertThat(sql("DROP TABLE IF EXISTS shop.t"))
        .containsExactly("Dropped shop.t. Its files stay in lake/shop/t.");
    sql(
        "CALL register_table('shop.t', "
            + Sql.text(files.getFirst())
            + "); INSERT INTO shop.t VALUES (3)");

    assertThat(rows()).containsExactly("1", "3");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aFlippedBitAmongRowsOrDeletesIsAnErrorThatNamesTheFile(int format) throws IOException {
    Random random = new Random(format);
    commit(
        withProperties(
            Map.of(
                "format-version", "" + format,
                "tarn.upsert.deletes", "equality",
                "write.parquet.compression-codec", "uncompressed")),
        "SELECT range AS id, range AS v FROM range(50)");
    sql("DELETE FROM shop.t WHERE id % 7 = 1");
    commit(
        new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id")),
        "SELECT 4 AS id, 9 AS v");
    List<String> files = sql("SELECT file_path FROM shop.t.files");
    assertThat(files).hasSize(4);

    for (String file : files) {
      byte[] sound = Files.readAllBytes(Path.of(file));
      for (String statement :
          List.of(
              "SELECT sum(id) FROM shop.t",
              "CALL rewrite_data_files('shop.t', options => map('rewrite-all', 'true'))")) {
        byte[] bytes = sound.clone();
        // In every kind of file, the values come first.
        bytes[20 + random.nextInt(12)] ^= (byte) (1 << random.nextInt(8));
        Files.write(Path.of(file), bytes);
        assertThatThrownBy(() -> trial(statement))
            .hasMessageContainingAll(Path.of(file).toString(), "damaged");
      }
      Files.write(Path.of(file), sound);
    }
  }

  /** The rows of statements that are rolled back, in a process that has cached nothing. */
  private List<String> trial(String statements) {
    lake.close();
    lake = Lake.open(folder);
    List<String> rows = new ArrayList<>();
    sql("BEGIN; " + statements + "; ROLLBACK", rows::add);
    return rows;
  }

  private enum Damage {
    MISSING,
    EMPTY,
    CUT,
    ZEROED;

    void apply(Path file, byte[] bytes, Random random) throws IOException {
      switch (this) {
        case MISSING -> Files.deleteIfExists(file);
        case EMPTY -> Files.write(file, new byte[0]);
        case CUT -> Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length - 1)));
        case ZEROED -> Files.write(file, new byte[bytes.length]);
      }
    }
  }
}
