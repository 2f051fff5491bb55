package dev.tarn.engine.lake.upkeep;

import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.io.OutputFile;

/** Copies manifests and their lists record by record, so that all that is not changed stays. */
final class AvroFiles {
  private AvroFiles() {}

  static void copy(Path from, OutputFile to, Consumer<GenericRecord> change) {
    try (DataFileReader<GenericRecord> reader =
        new DataFileReader<>(from.toFile(), new GenericDatumReader<>())) {
      List<GenericRecord> records = new ArrayList<>();
      reader.forEach(records::add);
      records.forEach(change);
      write(records, reader, to);
    } catch (IOException | AvroRuntimeException e) {
      throw Damage.of(from, e);
    }
  }

  private static void write(
      List<GenericRecord> records, DataFileReader<GenericRecord> like, OutputFile to) {
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      like.getMetaKeys().stream()
          .filter(key -> !DataFileWriter.isReservedMeta(key))
          .forEach(key -> writer.setMeta(key, like.getMeta(key)));
      writer.setCodec(CodecFactory.deflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL));
      writer.create(like.getSchema(), to.create());
      for (GenericRecord record : records) {
        writer.append(record);
      }
    } catch (IOException e) {
      throw TarnException.cannot("write " + to.location(), e);
    }
  }
}
