package dev.tarn.plugins.standard.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadJsonTest extends FileTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"[{\"a\": 0.10},\n {\"b\": \"1\"}]", "\uFEFF{\n\"a\": 0.10\n}\r\n{\"b\": \"1\"}"})
  void readsArraysAndSeriesOfObjects(String text) {
    assertThat(load("a.json", text))
        .containsExactly("a decimal(18,2)|b varchar", "0.10|null", "null|1");
  }

  @Test
  void nestedNumbersKeepTheirDigits() throws IOException {
    String row =
        "{\"a\":[{\"b\":123456789012345678.123456789}],\"mixed\":[1.10,[]],\"odd\":{\"k\":1,\"K\":2}}";
    project.write("a.jsonl", row);
    project.run(read("a.jsonl") + TO_FILE);
    assertThat(lines("out/rows.jsonl")).containsExactly(row);
  }

  @Test
  void keysThatDifferInCaseAreTwoColumns() {
    assertThat(load("a.jsonl", "{\"id\": 1, \"ID\": 2}"))
        .containsExactly("id bigint|ID_2 bigint", "1|2");
  }

  @Test
  void takesGivenTypesAtAnyDepth() {
    assertThat(
            load(
                "a.jsonl",
                "{\"n\": \"7\", \"m\": {\"x\": 1.5}}",
                "types: {n: int, m: 'map(varchar, decimal(4,2))'}"))
        .containsExactly("n integer|m map(varchar, decimal(4,2))", "7|{x=1.50}");
  }

  @Test
  void setsBadLinesAside() throws IOException {
    project.write("a.jsonl", "{\"a\": 1}\n{\"a\":\n\n3\n{\"a\": \"\\ud800\"}\n{\"a\": 2}\n");
    project.run(read("a.jsonl") + TO_FILE + REJECTS);
    assertThat(lines("out/rows.jsonl")).containsExactly("{\"a\":1}", "{\"a\":2}");
    assertThat(lines("out/bad.jsonl"))
        .map(line -> line.replaceAll(".*\"line\":(\\d+).*", "$1"))
        .containsExactly("2", "4", "5");
  }

  @Test
  void namesTheLineOfBadSyntaxInADocument() {
    project.write("a.json", "[{\"a\": 1},\n{\"a\": 2}");
    assertThat(problems(read("a.json"))).contains("a.json, line 2", "not valid JSON");
    project.write("a.jsonl", "[{\"a\": 1}]");
    assertThat(problems(read("a.jsonl"))).contains("set format to json");
  }
}
