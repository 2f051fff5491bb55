package dev.tarn.engine.compute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.problem.Cancellation;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTableTest {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("text", DataType.Simple.VARCHAR),
          new Column("day", DataType.Simple.DATE),
          new Column("price", new DataType.Decimal(7, 2)),
          new Column("at", DataType.Simple.TIMESTAMPTZ));

  @Test
  void givesWhatDuckDbWouldComputeHoweverOftenItIsRead() {
    try (Database database = Database.sealed(ZoneOffset.UTC);
        Session session = database.session(new Cancellation());
        BatchTable table = new BatchTable(session, COLUMNS)) {
      ColumnBatch batch = batch(5000);
      table.add(batch, 3, 70);
      table.add(batch, 70, 5000);
      String expected =
          """
          SELECT CASE WHEN i % 31 > 0 THEN repeat('é', i % 9) || repeat('x', i % 4) END,
                 DATE '1970-01-01' + i::INTEGER - 9, (CASE WHEN i % 5 > 0 THEN -i / 100 END)::DECIMAL(7, 2),
                 make_timestamptz(i * 1000003), i - 3
          FROM range(3, 5000) AS t(i)
          """;

      assertThat(session.describe("FROM " + table.sql()).subList(0, 4)).isEqualTo(COLUMNS);
      assertThat(session.number("SELECT count(*) FROM " + table.sql())).isEqualTo(4997);
      assertThat(
              session.number(
                  "SELECT count(*) FROM (FROM %1$s INTERSECT ALL %2$s INTERSECT ALL FROM %1$s)"
                      .formatted(table.sql(), expected)))
          .isEqualTo(4997);
    }
  }

  private static ColumnBatch batch(int rows) {
    ColumnBatch batch = new ColumnBatch(COLUMNS.size());
    for (int i = 0; i < rows; i++) {
      batch.addText(0, new byte[] {'?'}, 0, 1);
      batch.setNull(1);
      batch.dropRow();
      byte[] text = ("é".repeat(i % 9) + "x".repeat(i % 4)).getBytes(UTF_8);
      if (i % 31 == 0) {
        batch.setNull(0);
      } else {
        batch.addText(0, text, 0, text.length);
      }
      batch.setNumber(1, i - 9);
      batch.setNumber(2, -i);
      if (i % 5 == 0) {
        batch.setNull(2);
      }
      batch.setNumber(3, i * 1_000_003L);
      batch.endRow();
    }
    return batch;
  }
}
