package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The modes of write-table that replace some of a table's rows. */
class WriteModesTest {
  private static final String UPSERT = "mode: upsert, key: id";

  @TempDir Path folder;
  private TestProject project;

  @BeforeEach
  void open() {
    project = new TestProject(folder);
    project.run(pipeline("id,g,v\n1,x,a\n2,x,b\n3,y,c\n,y,d\n", "partition-by: g"));
  }

  @AfterEach
  void close() {
    project.close();
  }

  private String pipeline(String csv, String settings) {
    project.write("data/a.csv", csv);
    return """
    rows: {type: read-file, path: data/a.csv}
    out: {type: write-table, from: rows, table: a.t, %s}
    after: {type: filter, from: out, where: "true"}
    copy: {type: write-table, from: after, table: a.copy, mode: overwrite}
    """
        .formatted(settings);
  }

  /** The preview, the node's output in the run and the table must all agree. */
  private void assertWrites(String pipeline, String... expected) {
    List<String> preview = TestProject.lines(project.preview(pipeline, "after"));
    project.run(pipeline);
    assertThat(project.sql("FROM a.t")).containsExactlyInAnyOrder(expected);
    assertThat(project.sql("FROM a.copy")).containsExactlyInAnyOrder(expected);
    assertThat(preview).containsExactlyInAnyOrder(expected);
  }

  @Test
  void anUpsertReplacesWholeRowsAcrossPartitionsAndAddsColumns() {
    assertWrites(
        pipeline("ID,g,n\n2,y,20\n4,x,40\n,z,0\n", UPSERT),
        "1|x|a|null",
        "2|y|null|20",
        "3|y|c|null",
        "4|x|null|40",
        "null|z|null|0");
  }

  @Test
  void partitionsAreReplacedAlsoUnderAnotherPartitioning() {
    assertWrites(
        pipeline("id,g,v\n5,y,e\n6,z,f\n", "mode: replace-partitions"),
        "1|x|a",
        "2|x|b",
        "5|y|e",
        "6|z|f");
    assertWrites(
        pipeline("id,g,v\n3,w,g\n", "mode: replace-partitions, partition-by: ['truncate(2, id)']"),
        "1|x|a",
        "3|w|g",
        "5|y|e",
        "6|z|f");
  }

  @Test
  void aRepeatedKeyStopsTheRun() {
    assertThat(project.failure(pipeline("id,v\n7,a\n8,b\n7,c\n", UPSERT)).message())
        .contains("more than one row with id = 7");
    assertThat(project.sql("FROM a.t")).hasSize(4);
  }

  @Test
  void settingsThatCannotWorkAreRefusedBeforeTheRun() {
    assertThat(problems("mode: upsert")).contains("needs a key");
    assertThat(problems("key: id")).contains("Only an upsert has a key");
    assertThat(problems("mode: upsert, key: n")).contains("both of the input and of a.t");
    project.sql("CREATE OR REPLACE TABLE a.t (id double)");
    assertThat(problems(UPSERT)).contains("double, which cannot be a key");
    assertThat(problems("mode: replace-partitions")).contains("no partitions to replace");
  }

  private String problems(String settings) {
    return project.plan(pipeline("id,n\n1,2\n", settings)).problems().toString();
  }
}
