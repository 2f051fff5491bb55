package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.iceberg.TableProperties;

/**
 * The table properties that shape data files.
 *
 * @param codec as DuckDB spells it
 * @param level for zstd; DuckDB's other codecs have none
 */
public record WriteSettings(String codec, OptionalInt level, long targetFileBytes) {
  private static final List<String> CODECS =
      List.of("zstd", "snappy", "gzip", "lz4", "lz4_raw", "brotli", "uncompressed");
  private static final int DEFAULT_LEVEL = 1;
  private static final int MAX_LEVEL = 22;

  /** Reads a table's properties, and names the first that is wrong. */
  public static WriteSettings of(Map<String, String> properties) {
    String codec = choice(properties, TableProperties.PARQUET_COMPRESSION, CODECS);
    long level =
        number(
            properties,
            TableProperties.PARQUET_COMPRESSION_LEVEL,
            DEFAULT_LEVEL,
            -MAX_LEVEL,
            MAX_LEVEL);
    return new WriteSettings(
        codec,
        codec.equals("zstd") ? OptionalInt.of((int) level) : OptionalInt.empty(),
        number(
            properties,
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT,
            1,
            Long.MAX_VALUE));
  }

  /** One of {@code options}; by default the first. */
  static String choice(Map<String, String> properties, String key, List<String> options) {
    String value = Sql.fold(properties.getOrDefault(key, options.getFirst()));
    if (!options.contains(value)) {
      throw TarnException.invalid(
          "The property " + key + " cannot be " + value + "." + Spelling.hint(value, options));
    }
    return value;
  }

  public static long number(
      Map<String, String> properties, String key, long fallback, long least, long most) {
    String text = properties.get(key);
    if (text == null) {
      return fallback;
    }
    if (text.matches("-?\\d{1,18}")
        && Long.parseLong(text) >= least
        && Long.parseLong(text) <= most) {
      return Long.parseLong(text);
    }
    throw TarnException.invalid(
        "The property %s cannot be %s. Give a whole number from %s%s."
            .formatted(key, text, least, most == Long.MAX_VALUE ? " up" : " to " + most));
  }
}
