package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.trace.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ViewNodesTest {
  @TempDir Path folder;
  private final QueuedFeed growing = new QueuedFeed(Edge.APPEND_ONLY);
  private final QueuedFeed changing = new QueuedFeed(Edge.changing(List.of("k")));

  @Test
  void aSummaryTableStaysCurrentWithItsGroupsAsKey() {
    String yaml =
        """
        src: {type: queued}
        latest: {type: deduplicate, from: src, by: K, keep: last}
        counts: {type: aggregate, from: latest, by: V, compute: {n: count(*), ks: list_sort(list(k))}}
        out: {type: write-table, from: counts, table: a.counts, mode: upsert}
        shares: {type: aggregate, from: latest, by: v, compute: {share: count(*) / sum(count(*)) OVER ()}}
        out2: {type: write-table, from: shares, table: a.shares, mode: upsert}
        firsts: {type: deduplicate, from: src, by: k}
        out3: {type: write-table, from: firsts, table: a.firsts}
        """;
    try (TestProject project = new TestProject(folder, growing.add(1, 10).add(2, 20).add(1, 30))) {
      project.stream(yaml, false, false, 2);
      growing.add(2, 30).add(3, 40).add(4, 30);
      project.run(yaml);
      assertThat(project.sql("SELECT v, n, array_to_string(ks, '') FROM a.counts ORDER BY v"))
          .containsExactly("30|3|124", "40|1|3");
      assertThat(project.sql("FROM a.shares ORDER BY v")).containsExactly("30|0.75", "40|0.25");
      assertThat(project.sql("FROM a.firsts ORDER BY k"))
          .containsExactly("1|10", "2|20", "3|40", "4|30");
    }
  }

  @Test
  void aBatchHasTheSameKeyUnlessItsGroupsAreUnnested() {
    String yaml =
        """
        src: {type: sql, query: 'SELECT range % 2 AS k, range AS v FROM range(5)'}
        sums: {type: aggregate, from: src, by: k, compute: {total: sum(v)}}
        named: {type: rename, from: sums, columns: {k: id}}
        out: {type: write-table, from: named, table: a.t, mode: upsert}
        """;
    try (TestProject project = new TestProject(folder)) {
      project.run(yaml);
      project.run(yaml.replace("range(5)", "range(1)"));
      assertThat(project.sql("FROM a.t ORDER BY id")).containsExactly("0|0", "1|4");
      assertThat(project.plan(yaml.replace("sum(v)", "unnest(list(v))")).problems().toString())
          .contains("An upsert needs a key");
    }
  }

  @Test
  void aChangingStreamFollowsATableThatDiffersInALaterRun() {
    String yaml =
        """
        src: {type: queued}
        file: {type: read-file, path: names.csv}
        names: {type: deduplicate, from: file, by: v}
        named: {type: join, from: [src, names], kind: left, match: src.v = names.v}
        out: {type: write-table, from: named, table: a.t, mode: upsert}
        """;
    try (TestProject project = new TestProject(folder, changing.add(1, 10).add(2, 20).add(3, 30))) {
      project.write("names.csv", "v,name\n10,ten\n20,score\n");
      project.run(yaml);
      project.write("names.csv", "v,name\n20,twenty\n30,thirty\n");
      project.run(yaml);
      assertThat(project.sql("FROM a.t ORDER BY k"))
          .containsExactly("1|10|null|null", "2|20|20|twenty", "3|30|30|thirty");
      changing.withdraw(2, 20).withdraw(1, 10).add(1, 30);
      project.run(yaml);
      assertThat(project.sql("SELECT k, name FROM a.t ORDER BY k"))
          .containsExactly("1|thirty", "3|thirty");
    }
  }

  @Test
  void aJoinFindsItsSavedRowsWhenTheOtherKeyWidens() {
    String yaml =
        """
        src: {type: queued}
        wide: {type: derive, from: src, set: {v: 'v::BIGINT'}}
        names: {type: read-file, path: names.csv}
        named: {type: join, from: [wide, names], match: wide.v = names.v, columns: {k: k, name: name}}
        out: {type: write-table, from: named, table: a.t, mode: overwrite}
        """;
    try (TestProject project =
        new TestProject(folder.resolve("a [b]?c=d:'e*"), changing.add(1, 10).add(2, 20))) {
      project.write("names.csv", "v,name\n10,ten\n");
      project.run(yaml);
      project.write("names.csv", "v,name\n10.4,more\n20,score\n");
      project.run(yaml);
      assertThat(project.sql("FROM a.t")).containsExactly("2|score");
    }
  }

  @Test
  void aJoinOnlyGrowsWhereNoRowCanLoseItsPlace() {
    String yaml =
        """
        a: {type: queued}
        b: {type: filter, from: a, where: v > 0}
        t: {type: sql, query: SELECT 1 AS k}
        inner: {type: join, from: [a, b], match: a.k = b.k}
        semi: {type: join, from: [a, b], kind: semi, match: a.k = b.k}
        lookup: {type: join, from: [a, t], kind: left, match: a.k = t.k}
        outer: {type: join, from: [a, b], kind: left, match: a.k = b.k}
        unmet: {type: join, from: [t, a], kind: anti, match: a.k = t.k}
        whole: {type: join, from: [a, b], match: a.k = b.k, columns: {pair: to_json(a)}}
        """;
    try (TestProject project = new TestProject(folder, growing.add(2, 1))) {
      var plan = project.plan(yaml);
      assertThat(Stream.of("inner", "semi", "lookup"))
          .allMatch(name -> plan.kind(PortRef.main(name)).orElseThrow() == EdgeKind.APPEND_ONLY);
      assertThat(Stream.of("outer", "unmet", "whole"))
          .allMatch(name -> plan.kind(PortRef.main(name)).orElseThrow() == EdgeKind.CHANGING);
      assertThat(TestProject.lines(project.preview(yaml, "inner"))).containsExactly("2|1|2|1");
      assertThat(TestProject.lines(project.preview(yaml, "whole")))
          .containsExactly("{\"k\":2,\"v\":1}");
    }
  }

  @Test
  void aRunNamesADamagedFileAndKeepsItsTable() throws IOException {
    String yaml =
        """
        src: {type: queued}
        many: {type: sql, from: src, query: 'SELECT hash(unnest(range(v))) AS n FROM src'}
        once: {type: deduplicate, from: many}
        out: {type: write-table, from: once, table: a.t}
        """;
    try (TestProject project = new TestProject(folder, growing.add(1, 40_000))) {
      project.run(yaml);
      Path file;
      try (Stream<Path> files = Files.walk(project.path("lake"))) {
        file = files.filter(each -> each.toString().endsWith(".state")).findFirst().orElseThrow();
      }
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2]++;
      Files.write(file, bytes);
      growing.add(2, 40_001);
      RunState.Failure failure = project.failure(yaml);
      assertThat(failure.toString()).contains(file + " is damaged", "--reset");

      bytes[bytes.length / 2]--;
      Files.write(file, bytes);
      project.run(yaml);
      assertThat(project.sql("SELECT count(*) FROM a.t")).containsExactly("40001");
    }
  }
}
