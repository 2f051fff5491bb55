package dev.tarn.plugins.standard.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.plugins.standard.TestProject;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest extends FileTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "day,town,sum\n2026-03-13,Köln,1234.50\n2026-03-02,Wien,7.25",
        "\uFEFFday,town,sum\r\n2026-03-13,Köln,1234.50\n2026-03-02,Wien,7.25\r",
        "Sales;;\n;;\nday;town;sum\n13.03.2026;Köln;1.234,50\n02.03.2026;Wien;7,25\n;;\n",
        "From\tMarch\n\nday\ttown\tsum\n3/13/2026\tKöln\t1,234.50\n3/2/2026\tWien\t7.25\n",
        "sep=|\nday|town|sum|\n13 Mar 2026|Köln|1'234.50|\n  \nMarch 2, 2026|Wien|7.25\n",
        "day , town, sum\n2026/3/13,  Köln , \"1 234,50\" \n\n2026/03/02, Wien, \"7,25\"\n",
        """
        "day","town","sum"
        "13/03/2026","Köln","1234.50"
        "","",""
        "02/03/2026","Wien","7.25"
        """
      })
  void readsOneTableHoweverItWasSaved(String text) {
    assertThat(load("a.CSV", text))
        .containsExactly(
            "day date|town varchar|sum decimal(18,2)",
            "2026-03-13|Köln|1234.50",
            "2026-03-02|Wien|7.25");
  }

  @Test
  void saysWhatItPassesOverOrAssumes() {
    project.write("a.csv", "Report\n\nid,n\n1,2\n");
    assertThat(problems(read("a.csv"))).contains("\"Report\"", "skip to 2");
    assertThat(problems(read("a.csv", "skip: 2"))).isEmpty();
    assertThat(load("b.csv", "1,ann\n2,bo\n"))
        .containsExactly("column1 bigint|column2 varchar", "1|ann", "2|bo");
    assertThat(problems(read("b.csv"))).contains("Set header");
    assertThat(table(read("b.csv", "header: true")))
        .containsExactly("1 bigint|ann varchar", "2|bo");
  }

  @Test
  void namesEveryColumn() {
    assertThat(load("a.csv", ",n,N,n_2,\"a\"\"b\"\nx,1,2,3,4\n"))
        .startsWith("column1 varchar|n bigint|N_3 bigint|n_2 bigint|a\"b bigint");
    assertThat(load("b.csv", "land,2025,2026\nNorway,5,6\n"))
        .containsExactly("land varchar|2025 bigint|2026 bigint", "Norway|5|6");
  }

  @Test
  void keepsWhatIsInsideQuotes() {
    assertThat(load("a.csv", "a,b\n\" x \",\"1\r\n\"\"2\"\"\"\n\"\",\n5\" pipe,\"c:\\\"\n"))
        .endsWith(" x |1\r\n\"2\"", "|null", "5\" pipe|c:\\");
    assertThat(load("b.csv", "a,b\n1,\"say \\\"hi\\\" twice\"\n")).endsWith("1|say \"hi\" twice");
    assertThat(load("c.tsv", "a\tb\n1\t\"Heroes\" live\n", "quotes: none"))
        .endsWith("1|\"Heroes\" live");
  }

  @Test
  void readsFilesWithNoRows() {
    assertThat(load("a.csv", "id,name\n")).containsExactly("id varchar|name varchar");
    assertThat(load("b.csv", "", "types: {id: int}")).containsExactly("id integer");
    assertThat(problems(read("b.csv"))).contains("b.csv is empty");
  }

  @ParameterizedTest
  @CsvSource({"windows-1252,Müller €", "shift_jis,成田", "utf-16,Ωμέγα", "utf-16le,plain"})
  void readsAnotherEncodingOnlyWhenTold(String encoding, String name) {
    project.write("a.csv", ("name\n" + name).getBytes(Charset.forName(encoding)));
    assertThat(problems(read("a.csv"))).contains("a.csv", "encoding");
    assertThat(table(read("a.csv", "encoding: " + encoding))).containsExactly("name varchar", name);
  }

  @Test
  void setsBadRowsAsideWithTheirLines() throws IOException {
    project.write("a.csv", "id,n\n1,\"5\"\n\"2\n\",1.5\n3\n4,\"open\n5,6,7\n6,8\n");
    String pipeline = read("a.csv", "types: {id: int, n: int}") + TO_FILE;
    assertThat(project.failure(pipeline).message())
        .contains("a.csv, line 3, column n: \"1.5\"", "integer cannot hold");
    assertThat(project.path("out")).doesNotExist();

    project.run(pipeline + REJECTS);
    assertThat(lines("out/rows.jsonl")).containsExactly("{\"id\":1,\"n\":5}", "{\"id\":6,\"n\":8}");
    assertThat(
            TestProject.lines(
                project.preview(
                    read("out/bad.jsonl")
                        + "some: {type: select, from: rows, columns: [line, column, text]}",
                    "some")))
        .containsExactly("3|n|\"2\n\",1.5", "5|null|3", "6|null|4,\"open", "7|null|5,6,7");
  }

  @Test
  void parserAgreesWithAWriterOnRandomCells() throws IOException {
    Random random = new Random(1);
    List<List<String>> records =
        Stream.generate(
                () ->
                    Stream.generate(
                            () ->
                                random
                                    .ints(random.nextInt(40), 0, 7)
                                    .mapToObj(i -> "a,\"\r\n é".substring(i, i + 1))
                                    .collect(joining()))
                        .limit(1 + random.nextInt(4))
                        .toList())
            .limit(2000)
            .toList();
    String text =
        records.stream()
            .map(
                cells ->
                    cells.stream()
                            .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                            .collect(joining(","))
                        + List.of("\n", "\r\n", "\r").get(random.nextInt(3)))
            .collect(joining());
    CsvParser parser = new CsvParser(new StringReader(text), ',', CsvParser.Quotes.DOUBLED);
    long line = 1;
    for (List<String> cells : records) {
      assertThat(parser.next()).isTrue();
      assertThat(parser.cells()).isEqualTo(cells);
      assertThat(parser.line()).isEqualTo(line);
      line += parser.text().lines().count();
    }
    assertThat(parser.next()).isFalse();
  }
}
