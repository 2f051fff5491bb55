package dev.tarn.visualizer.planning;

import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.ScanPlan;
import dev.tarn.visualizer.metadata.Part;
import dev.tarn.visualizer.scene.Target;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A live file with its verdict: the one at a place among those of a manifest. */
public record Judged(ScanPlan.Listed listed, int place) {
  /** Files that are drawn as one. */
  public record Group(String title, List<Judged> files) implements Target {}

  static List<Judged> all(List<ScanPlan.Listed> manifests) {
    List<Judged> all = new ArrayList<>();
    for (ScanPlan.Listed listed : manifests) {
      for (int place = 0; place < listed.files().size(); place++) {
        all.add(new Judged(listed, place));
      }
    }
    return all;
  }

  static Map<Outcome, List<Judged>> byOutcome(List<Judged> files, int beat) {
    Map<Outcome, List<Judged>> groups = new EnumMap<>(Outcome.class);
    files.forEach(
        file -> groups.computeIfAbsent(file.outcome().at(beat), _ -> new ArrayList<>()).add(file));
    return groups;
  }

  static Amount amount(List<Judged> files) {
    return new Amount(files.size(), files.stream().mapToLong(it -> it.file().bytes()).sum());
  }

  public FileEntry file() {
    return verdict().file();
  }

  /** Such as "read" or "skipped by bounds". */
  public String words() {
    return outcome().words;
  }

  ScanPlan.Verdict verdict() {
    return listed.files().get(place);
  }

  Outcome outcome() {
    return Outcome.of(verdict());
  }

  Part.OneFile part(long snapshot) {
    return new Part.OneFile(listed.manifest(), file(), snapshot);
  }
}
