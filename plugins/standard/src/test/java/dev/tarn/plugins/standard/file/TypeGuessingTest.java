package dev.tarn.plugins.standard.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeGuessingTest extends FileTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 ~ -2                       | bigint        | 1 ~ -2
          09001 ~ 12                   | varchar       | 09001 ~ 12
          +4912 ~ 12                   | varchar       | +4912 ~ 12
          12E45 ~ 12                   | varchar       | 12E45 ~ 12
          192.168.100.200              | varchar       | 192.168.100.200
          0.10 ~ 3                     | decimal(18,2) | 0.10 ~ 3.00
          1.234                        | decimal(18,3) | 1.234
          (1.50) ~ 2.5- ~ 1.5e-3       | decimal(18,4) | -1.5000 ~ -2.5000 ~ 0.0015
          89014103211118510720         | decimal(38,0) | 89014103211118510720
          0.12345678901234567891       | decimal(38,20)| 0.12345678901234567891
          0.30000000000000004 ~ NaN    | double        | 0.30000000000000004 ~ nan
          9007199254740993 ~ NaN       | varchar       | 9007199254740993 ~ NaN
          TRUE ~ false                 | boolean       | true ~ false
          2026-02-30                   | varchar       | 2026-02-30
          2026-01-02 ~ 1/13/2026 1:05 PM | timestamp   | 2026-01-02 00:00:00 ~ 2026-01-13 13:05:00
          2026-01-02T03:04+02:00       | timestamptz   | 2026-01-02 01:04:00+00
          2026-01-02T03:04:05.1234567  | varchar       | 2026-01-02T03:04:05.1234567
          03:04:05                     | time          | 03:04:05
          """)
  void guessesATypeThatLosesNothing(String cells, String type, String values) {
    List<String> table = load("a.csv", "v\n" + cells.replace(" ~ ", "\n"));
    assertThat(table.getFirst()).isEqualTo("v " + type);
    assertThat(String.join(" ~ ", table.subList(1, table.size()))).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          01/02/2026 | date | date-format: '%d/%m/%Y' | 2026-02-01
          01/02/2026 | date | date-format: '%m/%d/%Y' | 2026-01-02
          1.234      | decimal(9,3) | decimal: ','    | 1234.000
          1,234      | decimal(9,3) | decimal: ','    | 1.234
          """)
  void doesNotGuessWhatCanBeReadTwoWays(String cell, String type, String setting, String value) {
    String name = setting.substring(0, setting.indexOf(':'));
    String types = "types: {v: '" + type + "'}";
    assertThat(load("a.csv", "id;v\n1;" + cell)).endsWith("1|" + cell);
    assertThat(problems(read("a.csv"))).contains(cell, name);
    assertThat(project.plan(read("a.csv", types)).isRunnable()).isFalse();
    assertThat(table(read("a.csv", types, setting))).endsWith("1|" + value);
  }

  @Test
  void oneColumnSettlesAnothersNotation() {
    assertThat(load("a.csv", "a;b;c;d\n01/02/2026;01/13/2026;1.234;0,5\n"))
        .endsWith("2026-01-02|2026-01-13|1234|0.5");
  }

  @Test
  void explainsAColumnThatIsNearlyNumbers() {
    project.write("a.csv", "id,n\n1,5\n2,n/a\nTotal,5\n");
    assertThat(problems(read("a.csv")))
        .contains("\"n/a\" (a.csv, line 3)", "missing", "\"Total\" (a.csv, line 4)");
    assertThat(table(read("a.csv", "missing: [n/a]")))
        .containsExactly("id varchar|n bigint", "1|5", "2|null", "Total|5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint       | 007                 | 7                   | 128
          int           | 12.0                | 12                  | 1.5
          ubigint       | 18446744073709551615| 18446744073709551615| -1
          decimal(4,2)  | +1.500              | 1.50                | 1.505
          decimal(4,2)  | -99.99              | -99.99              | 100
          boolean       | yes                 | true                | maybe
          date          | 2026-01-02 00:00    | 2026-01-02          | 2026-01-02 03:00
          timestamp     | 2026-01-02T03:04    | 2026-01-02 03:04:00 | 2026-01-02T03:04+02
          int[]         | [1]                 | [1]                 | [1.5]
          """)
  void aGivenTypeTakesOnlyWhatItHoldsExactly(String type, String good, String value, String bad) {
    project.write("a.csv", "v\n" + good + "\n" + bad);
    String rows = read("a.csv", "types: {V: '" + type + "'}");
    assertThat(project.failure(rows + TO_FILE).message()).contains("line 3, column v", bad);
    assertThat(table(rows + REJECTS)).endsWith(value).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %Y%m%d             | 20260102            | 2026-01-02
          %d-%b-%y           | 2-JAN-26            | 2026-01-02
          %m/%d/%Y %I:%M %p  | 1/2/2026 3:04 pm    | 2026-01-02 15:04:00
          %d.%m.%Y %H:%M%z   | 2.1.2026 3:04+0100  | 2026-01-02 02:04:00+00
          """)
  void followsADateFormat(String format, String cell, String value) {
    assertThat(load("a.csv", "v\n" + cell, "date-format: '" + format + "'")).endsWith(value);
  }

  @Test
  void refusesSettingsThatCannotWork() {
    project.write("a.csv", "amount\n1\n");
    assertThat(problems(read("a.csv", "types: {amuont: int}"))).contains("Did you mean amount?");
    assertThat(problems(read("a.csv", "date-format: dd/MM/yyyy"))).contains("%d/%m/%Y");
    assertThat(problems(read("a.csv", "encoding: klingon"))).contains("no encoding klingon");
    assertThat(problems(read("a.csv", "delimiter: ab"))).contains("one character");
  }

  @Test
  void aColumnThatTheTableHoldsAsTextKeepsItsSpelling() {
    String yaml =
        read("a.csv")
            + "some: {type: filter, from: rows, where: id > 0}\n"
            + "out: {type: write-table, from: some, table: a.t}";
    project.write("a.csv", "id,version,answer\n1,1.2.3,maybe\n");
    project.run(yaml);
    project.write("a.csv", "id,version,answer\n2,1.5,TRUE\n3,1.10,false\n");
    assertThat(project.run(yaml).warnings()).isEmpty();
    assertThat(project.sql("FROM a.t"))
        .containsExactly("1|1.2.3|maybe", "2|1.5|TRUE", "3|1.10|false");
    assertThat(problems(yaml.replace("id > 0", "version > 1")))
        .contains("version is text in the table");
  }
}
