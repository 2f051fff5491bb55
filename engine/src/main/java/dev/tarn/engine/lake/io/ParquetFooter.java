package dev.tarn.engine.lake.io;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** What a Parquet file says of its columns and its groups of rows. */
public final class ParquetFooter {
  private static final int TAIL_BYTES = 8;

  private final FileMetaData metadata;
  private final List<SchemaElement> schema;

  /**
   * A column, or a part of one. However Parquet nests them, a list has the one child {@code
   * element}, and a map the children {@code key} and {@code value}.
   *
   * @param id its Iceberg field id, if it has one
   */
  public record Field(String name, OptionalInt id, List<Field> children) {
    private Field named(String other) {
      return new Field(other, id, children);
    }
  }

  /** A row group, with a chunk for each field id of a type that is not nested. */
  public record Group(long rows, Map<Integer, Chunk> chunks) {
    public long offset() {
      return chunks.values().stream().mapToLong(Chunk::offset).min().orElseThrow();
    }

    public long bytes() {
      return chunks.values().stream().mapToLong(Chunk::bytes).sum();
    }
  }

  /** One column of one row group. Its bounds are in Parquet's plain encoding. */
  public record Chunk(
      long offset,
      long bytes,
      long values,
      OptionalLong nulls,
      Optional<ByteBuffer> lower,
      Optional<ByteBuffer> upper) {}

  private ParquetFooter(FileMetaData metadata) {
    this.metadata = metadata;
    this.schema = requireNonNull(metadata.getSchema());
  }

  public static ParquetFooter read(Path file) {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      long end = in.length() - TAIL_BYTES;
      in.seek(end);
      int length = Integer.reverseBytes(in.readInt());
      if (length <= 0 || length > end) {
        throw new IOException("it has no Parquet footer");
      }
      byte[] footer = new byte[length];
      in.seek(end - length);
      in.readFully(footer);
      return new ParquetFooter(Util.readFileMetaData(new ByteArrayInputStream(footer)));
    } catch (IOException e) {
      throw Damage.of(file, e);
    }
  }

  /** The top-level columns. */
  public List<Field> fields() {
    return Element.read(schema.iterator()).children().stream().map(Element::field).toList();
  }

  public long rows() {
    return metadata.getNum_rows();
  }

  public List<Group> groups() {
    List<SchemaElement> leaves = schema.stream().filter(SchemaElement::isSetType).toList();
    List<Group> groups = new ArrayList<>();
    for (RowGroup group : requireNonNull(metadata.getRow_groups())) {
      Iterator<ColumnChunk> columns = requireNonNull(group.getColumns()).iterator();
      Map<Integer, Chunk> chunks = new HashMap<>();
      leaves.forEach(
          leaf ->
              chunks.put(leaf.getField_id(), chunk(requireNonNull(columns.next().getMeta_data()))));
      groups.add(new Group(group.getNum_rows(), chunks));
    }
    return groups;
  }

  private static Chunk chunk(ColumnMetaData column) {
    Statistics statistics = Objects.requireNonNullElseGet(column.getStatistics(), Statistics::new);
    return new Chunk(
        column.isSetDictionary_page_offset()
            ? column.getDictionary_page_offset()
            : column.getData_page_offset(),
        column.getTotal_compressed_size(),
        column.getNum_values(),
        statistics.isSetNull_count()
            ? OptionalLong.of(statistics.getNull_count())
            : OptionalLong.empty(),
        Optional.ofNullable(statistics.bufferForMin_value()),
        Optional.ofNullable(statistics.bufferForMax_value()));
  }

  /** A node of Parquet's own schema. */
  private record Element(SchemaElement self, List<Element> children) {
    static Element read(Iterator<SchemaElement> elements) {
      SchemaElement self = elements.next();
      List<Element> children = new ArrayList<>();
      for (int i = 0; i < self.getNum_children(); i++) {
        children.add(read(elements));
      }
      return new Element(self, children);
    }

    /** A repeated field that is in no list is a list itself. */
    Field field() {
      Field once = once();
      return self.getRepetition_type() == FieldRepetitionType.REPEATED
          ? new Field(
              once.name(),
              once.id(),
              List.of(new Field("element", OptionalInt.empty(), once.children())))
          : once;
    }

    private Field once() {
      return new Field(
          name(),
          self.isSetField_id() ? OptionalInt.of(self.getField_id()) : OptionalInt.empty(),
          parts());
    }

    private List<Field> parts() {
      ConvertedType type = self.getConverted_type();
      LogicalType logical = Objects.requireNonNullElseGet(self.getLogicalType(), LogicalType::new);
      if (type == ConvertedType.LIST || logical.isSetLIST()) {
        Element repeated = children.getFirst();
        // Old writers repeat the element itself, which Parquet's rules tell by these signs.
        boolean isElement =
            repeated.children.size() != 1
                || repeated.name().equals("array")
                || repeated.name().equals(name() + "_tuple");
        return List.of(
            (isElement ? repeated.once() : repeated.children.getFirst().field()).named("element"));
      }
      if (type == ConvertedType.MAP || type == ConvertedType.MAP_KEY_VALUE || logical.isSetMAP()) {
        List<Element> entry = children.getFirst().children;
        return List.of(
            entry.getFirst().field().named("key"), entry.getLast().field().named("value"));
      }
      return children.stream().map(Element::field).toList();
    }

    private String name() {
      return requireNonNull(self.getName());
    }
  }
}
