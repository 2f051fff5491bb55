package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.visualizer.files.Piece.Fate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The files that one commit added and removed. */
record Turnover(List<Piece> added, List<Piece> removed) {
  static final Turnover NONE = new Turnover(List.of(), List.of());

  /** It reads only the manifests that the two snapshots do not share. */
  static Turnover between(TableFiles files, long parent, long child) {
    List<Piece> before = apart(files, parent, child);
    List<Piece> after = apart(files, child, parent);
    return new Turnover(without(after, before, Fate.ADDED), without(before, after, Fate.CHOSEN));
  }

  /** Of a commit with no parent left, whose removed files have gone with that. */
  static Turnover first(List<Piece> live, long snapshot) {
    return new Turnover(
        live.stream()
            .filter(piece -> piece.file().snapshot() == snapshot)
            .map(piece -> piece.as(Fate.ADDED))
            .toList(),
        List.of());
  }

  static List<Piece> live(TableFiles files, List<Manifest> manifests, long snapshot) {
    List<Piece> pieces = new ArrayList<>();
    for (Manifest manifest : manifests) {
      for (FileEntry file :
          manifest.live().files() == 0 ? List.<FileEntry>of() : files.entries(manifest)) {
        if (file.isLive()) {
          pieces.add(new Piece(manifest, file, snapshot, Fate.KEPT));
        }
      }
    }
    return pieces;
  }

  /** The pieces whose files are not among the others', with another fate. */
  static List<Piece> without(List<Piece> pieces, List<Piece> others, Fate fate) {
    Set<String> ids = new HashSet<>();
    others.forEach(other -> ids.add(other.file().id()));
    return pieces.stream()
        .filter(piece -> !ids.contains(piece.file().id()))
        .map(piece -> piece.fate() == fate ? piece : piece.as(fate))
        .toList();
  }

  private static List<Piece> apart(TableFiles files, long snapshot, long other) {
    Set<String> shared = new HashSet<>();
    files.manifests(other).forEach(manifest -> shared.add(manifest.path()));
    return live(
        files,
        files.manifests(snapshot).stream().filter(it -> !shared.contains(it.path())).toList(),
        snapshot);
  }
}
