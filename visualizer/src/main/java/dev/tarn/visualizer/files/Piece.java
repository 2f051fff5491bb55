package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.Manifest;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.List;

/**
 * A file on the map.
 *
 * @param snapshot one in which it is live, and {@code manifest} lists it
 */
record Piece(Manifest manifest, FileEntry file, long snapshot, Fate fate) {
  /** What is happening to a file. */
  enum Fate {
    KEPT(Tone.SELECTED, "unchanged"),
    CHOSEN(Tone.STAGED, "to be removed"),
    ADDED(Tone.ADDED, "new"),
    HELD(Tone.MUTED, "only in older snapshots"),
    FREED(Tone.REMOVED, "freed");

    final Tone tone;
    final String words;

    Fate(Tone tone, String words) {
      this.tone = tone;
      this.words = words;
    }

    boolean isLive() {
      return this != HELD && this != FREED;
    }

    Shape dress(Shape box) {
      return box.tone(tone).dashed(!isLive()).opacity(opacity());
    }

    double opacity() {
      return this == FREED ? 0.4 : 1;
    }
  }

  Piece as(Fate other) {
    return new Piece(manifest, file, snapshot, other);
  }

  Part.OneFile part() {
    return new Part.OneFile(manifest, file, snapshot);
  }

  static Amount amount(List<Piece> pieces) {
    long bytes = 0;
    for (Piece piece : pieces) {
      bytes += piece.file.bytes();
    }
    return new Amount(pieces.size(), bytes);
  }

  static List<Piece> data(List<Piece> pieces) {
    return pieces.stream().filter(piece -> piece.file.isData()).toList();
  }

  static List<Piece> deletes(List<Piece> pieces) {
    return pieces.stream().filter(piece -> !piece.file.isData()).toList();
  }

  static List<FileEntry> files(List<Piece> pieces) {
    return pieces.stream().map(Piece::file).toList();
  }
}
