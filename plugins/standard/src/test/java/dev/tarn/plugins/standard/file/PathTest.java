package dev.tarn.plugins.standard.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Cancellation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PathTest extends FileTest {
  @Test
  void aGlobReadsInNameOrderAndMatchesColumnsByName() {
    project.write("data/b/x.csv", "V;extra;id\nb;0,5;2\n");
    project.write("data/a.csv", "id,v\n1,a\n");
    project.write("data/empty.csv", "");
    project.write("data/.hidden.csv", "id\n9\n");
    assertThat(table(read("data/**/*.csv")))
        .containsExactly("id bigint|v varchar|extra decimal(18,1)", "1|a|null", "2|b|0.5");
  }

  @Test
  void largeFilesOfAGlobKeepTheirOrder() throws IOException {
    project.write("data/1.csv", "a,b,c\n" + many(i -> i + ",1,x"));
    project.write("data/2.csv", "Title\n\nc;a;d\n" + many(i -> "y;" + i + ";2"));
    project.run(read("data/?.csv") + TO_FILE);
    assertThat(lines("out/rows.jsonl").subList(10_999, 11_001))
        .containsExactly(
            "{\"a\":10999,\"b\":1,\"c\":\"x\",\"d\":null}",
            "{\"a\":0,\"b\":null,\"c\":\"y\",\"d\":2}");
  }

  @Test
  void aNameWithBracketsIsThatFile() {
    project.write("a1.csv", "v\nother\n");
    assertThat(load("a[1].csv", "v\nthis\n")).endsWith("this");
  }

  @Test
  void saysWhyAPathCannotBeRead() {
    project.write("data/orders.csv", "a\n1\n");
    project.write("data/a.xlsx", "");
    project.write("data/a.parquet", "not Parquet at all");
    project.write("data/a.csv.zst", "not packed at all");
    assertThat(problems(read("data/order.csv"))).contains("Did you mean data/orders.csv?");
    assertThat(problems(read("data"))).contains("is a folder");
    assertThat(problems(read("data/*.tsv"))).contains("No file matches");
    assertThat(problems(read("data/a.xlsx"))).contains("does not read or write xlsx");
    assertThat(problems(read("data/a.parquet"))).contains("data/a.parquet as Parquet");
    assertThat(problems(read("data/a.csv.zst"))).contains("Cannot read data/a.csv.zst");
    assertThat(problems(read("file:///a.csv"))).contains("is a URL");
  }

  @Test
  void parquetFilesAreNotJoinedAtTheCostOfDigits() {
    project.write("a.csv", "n\n9007199254740993\n");
    project.run(read("a.csv") + "out: {type: write-file, from: rows, path: p/1.parquet}");
    project.run(
        read("a.csv", "types: {n: double}")
            + "out: {type: write-file, from: rows, path: p/2.parquet}");
    assertThat(problems(read("p/*.parquet"))).contains("Column n is exact");
  }

  @Test
  void aDigestFollowsTheContentAlone() {
    byte[] bytes = new byte[40 << 20];
    project.write("a", bytes);
    project.write("b", bytes);
    bytes[bytes.length - 1] = 1;
    project.write("c", bytes);
    List<InputFile> files =
        Stream.of("a", "b", "c").map(name -> InputFile.of(project.path(name), name)).toList();
    Map<String, String> digests = InputFile.content(files, true, new Cancellation()).digests();
    assertThat(digests.get("a")).isEqualTo(digests.get("b")).isNotEqualTo(digests.get("c"));
  }
}
