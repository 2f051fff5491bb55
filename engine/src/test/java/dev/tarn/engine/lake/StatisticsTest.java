package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.table.RowFilter;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest extends LakeFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          [3, NULL, -7]; -7 to 3
          [true, false]; false to true
          ['-0.0'::DOUBLE]; -0.0 to 0.0
          [0.0::FLOAT, 1]; -0.0 to 1.0
          ['inf'::DOUBLE, '-inf']; -Infinity to Infinity
          [1::DOUBLE, 'nan']; none
          [NULL::INTEGER]; none
          [-1.5, 2.25]::DECIMAL(4,2)[]; -1.50 to 2.25
          [-1.5, 2.25]::DECIMAL(18,2)[]; -1.50 to 2.25
          ['', 'a']; ` to a`
          [repeat('a', 1000)]; aaaaaaaaaaaaaaaa to aaaaaaaaaaaaaaab
          [repeat('😀', 17)]; 😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀 to 😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😁
          ['😀', 'ｚ']; ｚ to 😀
          ['a', repeat(chr(1114111), 17)]; none
          [unhex('00'), unhex('ff01')]; 00 to ff01
          [unhex('01' || repeat('ff', 20))]; 01ffffffffffffffffffffffffffffff to 02
          [DATE '1969-12-31', DATE '0001-01-01 (BC)']; -719528 to -1
          [DATE 'infinity', DATE '-infinity']; -2147483647 to 2147483647
          [TIMESTAMPTZ '1969-12-31 23:59:59.999999+00', 'infinity']; -1 to 9223372036854775807
          [TIME '00:00:01']; 1000000 to 1000000
          """)
  void boundsHoldEveryValue(String values, String bounds) {
    append("SELECT unnest(" + values + ") AS v");
    assertThat(bounds(1)).isEqualTo(bounds);
  }

  @Test
  void boundsSpanRowGroups() {
    append(
        """
        SELECT CAST((i - 130000) * 100000000000000000001::HUGEINT AS DECIMAL(30,0)) AS wide,
          CASE WHEN i > 250000 THEN i END AS late,
          CASE WHEN i = 5 THEN 'nan'::DOUBLE ELSE i END AS number,
          CASE WHEN i = 5 THEN repeat('é', 300) ELSE 'a' END AS text
        FROM range(300000) t(i)\
        """);
    DataFile file = dataFiles().getFirst();
    assertThat(file.splitOffsets()).hasSize(3).startsWith(4L);
    assertThat(bounds(1)).isEqualTo("-13000000000000000000130000 to 16999900000000000000169999");
    assertThat(bounds(2)).isEqualTo("250001 to 299999");
    assertThat(bounds(3)).isEqualTo("none");
    assertThat(bounds(4)).isEqualTo("none");
    assertThat(file.nullValueCounts()).containsEntry(1, 0L).containsEntry(2, 250_001L);
    assertThat(file.valueCounts()).containsEntry(2, 300_000L);
    assertThat(file.nanValueCounts()).isEqualTo(Map.of(3, 1L));
  }

  @Test
  void aFileWithNaNIsNotSkipped() {
    append("SELECT unnest([1, 'nan'::DOUBLE]) AS x");
    append("SELECT 2::DOUBLE AS x");
    assertThat(rows(scan().sql(new RowFilter.Compare("x", RowFilter.Operator.GREATER, "100.0"))))
        .containsExactly("1.0", "nan");
    for (Expression filter : List.of(Expressions.greaterThan("x", 100.0), Expressions.isNaN("x"))) {
      assertThat(this.<List<Record>>iceberg(reader -> reader.records("shop.t", filter)))
          .extracting(row -> row.get(0))
          .containsExactly(Double.NaN);
    }
  }

  @Test
  void countsNestedFieldsAndHonoursMetricsModes() {
    commit(
        withProperties(
            Map.of(
                "write.metadata.metrics.column.secret",
                "none",
                "write.metadata.metrics.column.long",
                "full")),
        "SELECT 'x' AS secret, repeat('a', 20) AS long, unnest([{'a\"b': 'nan'::DOUBLE, 'c': 4},"
            + " NULL]) AS s, [1, 2] AS l");
    DataFile file = dataFiles().getFirst();
    assertThat(bounds(1)).isEqualTo("none");
    assertThat(bounds(2)).isEqualTo("a".repeat(20) + " to " + "a".repeat(20));
    assertThat(bounds(6)).isEqualTo("4 to 4");
    assertThat(bounds(7)).as("in a list").isEqualTo("none");
    assertThat(file.nullValueCounts()).isEqualTo(Map.of(2, 0L, 5, 1L, 6, 1L));
    assertThat(file.nanValueCounts()).isEqualTo(Map.of(5, 1L));
  }

  private String bounds(int id) {
    DataFile file = dataFiles().getFirst();
    if (file.lowerBounds() == null || !file.lowerBounds().containsKey(id)) {
      return "none";
    }
    Type type = iceberg(reader -> reader.table("shop.t").schema().findType(id));
    return Stream.of(file.lowerBounds().get(id), file.upperBounds().get(id))
        .map(bytes -> Conversions.<Object>fromByteBuffer(type, bytes))
        .map(
            value ->
                value instanceof ByteBuffer bytes
                    ? HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes))
                    : value.toString())
        .collect(joining(" to "));
  }
}
