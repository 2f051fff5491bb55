package dev.tarn.engine.lake.io;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** What a Parquet file says of its columns and its groups of rows. */
public final class ParquetFooter {
  private static final int TAIL_BYTES = 8;
  private static final Set<Type> PLAIN_TYPES = EnumSet.of(Type.BOOLEAN, Type.INT32, Type.INT64);
  private static final Set<ConvertedType> PLAIN_ANNOTATIONS =
      EnumSet.of(
          ConvertedType.UTF8,
          ConvertedType.DATE,
          ConvertedType.INT_8,
          ConvertedType.INT_16,
          ConvertedType.INT_32,
          ConvertedType.INT_64);

  private final FileMetaData metadata;
  private final List<SchemaElement> schema;

  /**
   * A column, or a part of one. However Parquet nests them, a list has the one child {@code
   * element}, and a map the children {@code key} and {@code value}.
   *
   * @param id its Iceberg field id, if it has one
   */
  public record Field(String name, OptionalInt id, Meaning meaning, List<Field> children) {
    public Field named(String other) {
      return new Field(other, id, meaning, children);
    }
  }

  /** What a file says of values that a table may take for something else. */
  public enum Meaning {
    /** Timestamps in UTC. */
    INSTANTS,
    /** Bytes that are not marked as anything, which is how old writers store text. */
    BYTES,
    OTHER
  }

  /** Equal for files that have the same columns, of the same types. */
  public record Shape(List<SchemaElement> elements) {
    /** The top-level columns. */
    public List<Field> fields() {
      return Element.read(elements.iterator()).children().stream().map(Element::field).toList();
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

  /** The footer itself, which must not be changed. */
  public FileMetaData metadata() {
    return metadata;
  }

  public long rows() {
    return metadata.getNum_rows();
  }

  public Shape shape() {
    return new Shape(schema);
  }

  public List<Group> groups() {
    List<SchemaElement> leaves = schema.stream().filter(SchemaElement::isSetType).toList();
    Map<Integer, Integer> leafById = new HashMap<>();
    for (int i = 0; i < leaves.size(); i++) {
      leafById.put(leaves.get(i).getField_id(), i);
    }
    return groups(leafById);
  }

  /**
   * The groups of any writer's file, with those of the named top-level columns whose statistics can
   * be taken as they are.
   */
  public List<Group> comparableGroups(Map<String, Integer> idByName) {
    Map<Integer, Integer> leafById = new HashMap<>();
    int leaf = 0;
    for (Element column : Element.read(schema.iterator()).children()) {
      if (column.isComparable() && idByName.containsKey(column.name())) {
        leafById.put(idByName.get(column.name()), leaf);
      }
      leaf += column.leaves();
    }
    return groups(leafById);
  }

  private List<Group> groups(Map<Integer, Integer> leafById) {
    List<Group> groups = new ArrayList<>();
    for (RowGroup group : requireNonNull(metadata.getRow_groups())) {
      List<ColumnChunk> columns = requireNonNull(group.getColumns());
      Map<Integer, Chunk> chunks = new HashMap<>();
      leafById.forEach(
          (id, leaf) -> chunks.put(id, chunk(requireNonNull(columns.get(leaf).getMeta_data()))));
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
              Meaning.OTHER,
              List.of(new Field("element", OptionalInt.empty(), once.meaning(), once.children())))
          : once;
    }

    private Field once() {
      return new Field(
          name(),
          self.isSetField_id() ? OptionalInt.of(self.getField_id()) : OptionalInt.empty(),
          meaning(),
          parts());
    }

    private Meaning meaning() {
      ConvertedType type = self.getConverted_type();
      LogicalType logical = self.getLogicalType();
      if (logical != null) {
        return logical.isSetTIMESTAMP() && logical.getTIMESTAMP().isIsAdjustedToUTC()
            ? Meaning.INSTANTS
            : Meaning.OTHER;
      }
      return type == null && self.getType() == Type.BYTE_ARRAY ? Meaning.BYTES : Meaning.OTHER;
    }

    /** Whether bounds are ordered and encoded as Iceberg's, and cannot hide a NaN. */
    private boolean isComparable() {
      ConvertedType type = self.getConverted_type();
      LogicalType logical = self.getLogicalType();
      if (!children.isEmpty() || self.getRepetition_type() == FieldRepetitionType.REPEATED) {
        return false;
      }
      if (logical != null && logical.isSetTIMESTAMP()) {
        return requireNonNull(logical.getTIMESTAMP().getUnit()).isSetMICROS();
      }
      return type == null
          ? logical == null && PLAIN_TYPES.contains(self.getType())
          : PLAIN_ANNOTATIONS.contains(type);
    }

    private int leaves() {
      return self.isSetType() ? 1 : children.stream().mapToInt(Element::leaves).sum();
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
