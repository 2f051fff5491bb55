package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class ShowCreateTest extends ScriptFixture {
  @Test
  void whatIsShownCreatesTheSameTable() {
    String script =
        """
        CREATE TABLE shop."order" (
          id bigint NOT NULL COMMENT 'it''s unique',
          "a b" timestamptz,
          lines array<struct<price decimal(9,2) NOT NULL COMMENT 'net', tags map<varchar, array<integer>>>>)
        PARTITIONED BY (day("a b"), bucket(4, id))
        TBLPROPERTIES (
          'format-version' = '3',
          'write.distribution-mode' = 'range',
          'write.parquet.compression-codec' = 'zstd');
        ALTER TABLE shop."order" WRITE ORDERED BY id DESC NULLS LAST\
        """;

    assertThat(sql(script + "; SHOW CREATE TABLE shop.order")).containsExactly(script);
  }
}
