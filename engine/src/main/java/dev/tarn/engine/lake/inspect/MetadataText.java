package dev.tarn.engine.lake.inspect;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.io.Damage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadataParser.Codec;
import org.apache.iceberg.util.JsonUtil;

/** A metadata file, laid out for reading. */
final class MetadataText {
  private MetadataText() {}

  static String of(Path file, int most) {
    try (InputStream raw = Files.newInputStream(file);
        InputStream bytes =
            Codec.fromFileName(file.toString()) == Codec.GZIP ? new GZIPInputStream(raw) : raw) {
      JsonNode json = JsonUtil.mapper().readTree(bytes);
      for (JsonNode field : json) {
        if (field instanceof ArrayNode list && list.size() > most) {
          int cut = list.size() - most;
          List<JsonNode> kept = list.valueStream().skip(cut).toList();
          list.removeAll().add("… " + Counts.grouped(cut) + " earlier, not shown").addAll(kept);
        }
      }
      DefaultIndenter lines = new DefaultIndenter("  ", "\n");
      return JsonUtil.mapper()
          .writer(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                  .withObjectIndenter(lines)
                  .withArrayIndenter(lines))
          .writeValueAsString(json);
    } catch (IOException | IllegalArgumentException e) {
      throw Damage.of(file, e);
    }
  }
}
