package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.Sql;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** How a text file is packed, which its last ending tells. */
enum Compression {
  NONE(""),
  GZIP(".gz"),
  ZSTD(".zst");

  private final String ending;

  Compression(String ending) {
    this.ending = ending;
  }

  static Compression of(String file) {
    String name = Sql.fold(file);
    return name.endsWith(GZIP.ending) ? GZIP : name.endsWith(ZSTD.ending) ? ZSTD : NONE;
  }

  String ending() {
    return ending;
  }

  /** The value of DuckDB's {@code compression} option. */
  String sql() {
    return Sql.text(Sql.fold(name()));
  }

  InputStream unpack(InputStream packed) throws IOException {
    return switch (this) {
      case NONE -> packed;
      case GZIP -> new GZIPInputStream(packed, 1 << 16);
      case ZSTD -> new ZstdInputStream(packed);
    };
  }
}
