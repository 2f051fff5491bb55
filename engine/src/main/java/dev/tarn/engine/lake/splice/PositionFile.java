package dev.tarn.engine.lake.splice;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.PrimitiveIterator;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * Writes the position deletes of one data file. They are at hand in order, and a statement for
 * DuckDB would cost many times what writing them does.
 */
public final class PositionFile {
  private static final int ROWS_OF_A_GROUP = 122_880;
  private static final int LEVEL = 1;

  private PositionFile() {}

  public static void write(Path file, String dataFile, BitSet positions) {
    SchemaElement paths =
        column(MetadataColumns.DELETE_FILE_PATH, Type.BYTE_ARRAY)
            .setConverted_type(ConvertedType.UTF8);
    SchemaElement places = column(MetadataColumns.DELETE_FILE_POS, Type.INT64);
    byte[] path = dataFile.getBytes(UTF_8);
    PrimitiveIterator.OfInt next = positions.stream().iterator();
    try (RowGroups out = new RowGroups(file)) {
      for (int left = positions.cardinality(); left > 0; left -= ROWS_OF_A_GROUP) {
        int rows = Math.min(left, ROWS_OF_A_GROUP);
        Pages onePath = new Pages(LEVEL, path.length);
        onePath.dictionary(
            1, buffer(Integer.BYTES + path.length).putInt(path.length).put(path).array());
        byte[] zeros = Pages.run(rows, 0);
        onePath.data(
            rows,
            Encoding.PLAIN_DICTIONARY,
            buffer(1 + zeros.length).put((byte) 1).put(zeros).array());
        byte[] page = new byte[rows * Long.BYTES];
        ByteBuffer numbers = ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN);
        while (numbers.hasRemaining()) {
          numbers.putLong(next.nextInt());
        }
        Pages listed = new Pages(LEVEL, rows * 2);
        listed.data(rows, Encoding.PLAIN, page);
        Statistics noNulls = new Statistics().setNull_count(0);
        out.add(List.of(onePath.chunk(paths, noNulls), listed.chunk(places, noNulls)));
      }
      SchemaElement root = new SchemaElement("table").setNum_children(2);
      out.finish(
          new FileMetaData(1, List.of(root, paths, places), 0, List.of()).setCreated_by("Tarn"));
    } catch (IOException e) {
      throw TarnException.cannot("write " + file, e);
    }
  }

  private static SchemaElement column(NestedField field, Type type) {
    return new SchemaElement(field.name())
        .setType(type)
        .setRepetition_type(FieldRepetitionType.REQUIRED)
        .setField_id(field.fieldId());
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
