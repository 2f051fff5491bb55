package dev.tarn.engine.lake.splice;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** Writes one Parquet file from the row groups of others that have its very columns. */
public final class Splice {
  private static final Set<Encoding> ENCODINGS =
      Set.of(Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE);
  private static final long MOST_CHUNK_BYTES = 1 << 28;

  private final FileMetaData template;
  private final List<SchemaElement> schema;
  private final int level;

  /** A file's rows, without those at some positions. */
  public record Part(Path file, BitSet dead) {}

  private record Piece(Path file, List<SchemaElement> schema, RowGroup group, BitSet dead) {}

  /**
   * Writes files like {@code template}, which DuckDB wrote with zstd.
   *
   * @param level zstd's
   */
  public Splice(Path template, int level) {
    this.template = ParquetFooter.read(template).metadata();
    this.schema = requireNonNull(this.template.getSchema());
    this.level = level;
  }

  /**
   * Whether a file can be a part. Its columns must be the template's, none nested, and its floats
   * without a NaN, as they are where DuckDB has given them bounds.
   */
  public boolean takes(ParquetFooter footer) {
    FileMetaData file = footer.metadata();
    return loosened(schema).equals(loosened(requireNonNull(file.getSchema())))
        && schema.stream().skip(1).allMatch(SchemaElement::isSetType)
        && String.valueOf(file.getCreated_by()).startsWith("DuckDB")
        && groups(file).stream().flatMap(group -> columns(group).stream()).allMatch(Splice::takes);
  }

  private static boolean takes(ColumnMetaData column) {
    Statistics statistics = column.getStatistics();
    boolean isFloating = column.getType() == Type.FLOAT || column.getType() == Type.DOUBLE;
    return column.getCodec() == CompressionCodec.ZSTD
        && ENCODINGS.containsAll(requireNonNull(column.getEncodings()))
        && column.getTotal_uncompressed_size() < MOST_CHUNK_BYTES
        && statistics != null
        && statistics.isSetNull_count()
        && (!isFloating
            || statistics.isSetMax_value()
            || statistics.getNull_count() == column.getNum_values());
  }

  /** Writes the parts' rows in order, and returns their number. */
  public long write(List<Part> parts, Path target, Cancellation cancellation) {
    List<Piece> pieces = new ArrayList<>();
    for (Part part : parts) {
      int start = 0;
      FileMetaData file = ParquetFooter.read(part.file()).metadata();
      for (RowGroup group : groups(file)) {
        int end = Math.toIntExact(start + group.getNum_rows());
        BitSet dead = part.dead().get(start, end);
        if (dead.cardinality() < group.getNum_rows()) {
          pieces.add(new Piece(part.file(), requireNonNull(file.getSchema()), group, dead));
        }
        start = end;
      }
    }
    List<SchemaElement> joined = loosened(schema);
    for (int i = 1; i < joined.size(); i++) {
      int column = i;
      if (pieces.stream().noneMatch(piece -> isOptional(piece.schema().get(column)))) {
        joined.get(i).setRepetition_type(FieldRepetitionType.REQUIRED);
      }
    }
    int ahead = 2 * Runtime.getRuntime().availableProcessors();
    try (RowGroups out = new RowGroups(target);
        Stream<List<Chunk>> done =
            pieces.stream()
                .gather(Gatherers.mapConcurrent(ahead, piece -> chunks(piece, joined)))) {
      for (Iterator<List<Chunk>> next = done.iterator(); next.hasNext(); ) {
        cancellation.check();
        out.add(next.next());
      }
      return out.finish(template.deepCopy().setSchema(joined));
    } catch (IOException e) {
      throw TarnException.cannot("write " + target, e);
    }
  }

  private List<Chunk> chunks(Piece piece, List<SchemaElement> joined) {
    List<Chunk> chunks = new ArrayList<>();
    try (RandomAccessFile in = new RandomAccessFile(piece.file().toFile(), "r")) {
      for (ColumnMetaData column : columns(piece.group())) {
        Chunk stored = Chunk.read(in, column);
        SchemaElement was = piece.schema().get(chunks.size() + 1);
        SchemaElement is = joined.get(chunks.size() + 1);
        chunks.add(
            piece.dead().isEmpty() && was.equals(is)
                ? stored
                : new Thinning(stored, was, isOptional(is), piece.dead(), level).run());
      }
      return chunks;
    } catch (IOException | RuntimeException e) {
      throw Damage.of(piece.file(), e);
    }
  }

  /** DuckDB makes a column required in a file where it can tell that there is no NULL. */
  private static List<SchemaElement> loosened(List<SchemaElement> schema) {
    List<SchemaElement> copy = schema.stream().map(SchemaElement::deepCopy).toList();
    copy.stream()
        .skip(1)
        .forEach(column -> column.setRepetition_type(FieldRepetitionType.OPTIONAL));
    return copy;
  }

  static boolean isOptional(SchemaElement column) {
    return column.getRepetition_type() == FieldRepetitionType.OPTIONAL;
  }

  private static List<RowGroup> groups(FileMetaData file) {
    return requireNonNull(file.getRow_groups());
  }

  private static List<ColumnMetaData> columns(RowGroup group) {
    return requireNonNull(group.getColumns()).stream()
        .map(column -> requireNonNull(column.getMeta_data()))
        .toList();
  }
}
