package dev.tarn.engine.sql;

import java.util.Set;

/** DuckDB's keywords. A test holds them to what DuckDB itself lists. */
final class Keywords {
  /** Those that need quotes in at least some places where a name can stand. */
  static final Set<String> RESTRICTED =
      words(
          """
          all analyse analyze and anti any array as asc asof asymmetric at authorization between
          bigint binary bit boolean both by case cast char character check coalesce collate
          collation column columns concurrently constraint create cross dec decimal default
          deferrable desc describe distinct do else end except exists extract false fetch float for
          foreign freeze from full generated glob group grouping grouping_id having ilike in
          initially inner inout int integer intersect interval into is isnull join lambda lateral
          leading left like limit map national natural nchar none not notnull null nullif numeric
          offset on only or order out outer overlaps overlay pivot pivot_longer pivot_wider placing
          position positional precision primary qualify real references returning right row select
          semi setof show similar smallint some struct substring summarize symmetric table
          tablesample then time timestamp to trailing treat trim true try_cast tuple union unique
          unpack unpivot using values varchar variadic verbose when where window with xmlattributes
          xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize
          xmltable
          """);

  /** Those that are fine as names, but that readers know as keywords. */
  static final Set<String> FAMILIAR =
      words("exclude filter following nulls of over partition preceding recursive unbounded");

  /** Pairs of words that are keywords of streaming SQL when they stand together. */
  static final Set<String> OF_STREAMS =
      Set.of(
          "select stream",
          "emit stream",
          "emit when",
          "emit after",
          "stream after",
          "after watermark",
          "after delay",
          "watermark past",
          "then after",
          "allowed lateness",
          "of system");

  private Keywords() {}

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+", -1));
  }
}
