package dev.tarn.engine.lake.upkeep;

import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.WriteSettings;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteManifests;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Comparators;

/** Lists a branch's files in few manifests, by partition, so that a scan can skip most of them. */
public final class ManifestRewrite implements Chore {
  /** About the most that a manifest's header takes, which merging saves. */
  private static final long HEADER_BYTES = 16_384;

  private final Maintenance.RewriteManifests request;
  private final PendingTable table;
  private final String branch;

  /** The manifests written so far, by those that they replace. They outlast a lost race. */
  private final Map<List<ManifestFile>, List<ManifestFile>> written = new LinkedHashMap<>();

  /** Manifests of one partition spec and kind, and how many would hold their files. */
  record Group(List<ManifestFile> manifests, int needed, long bytes) {}

  public ManifestRewrite(Maintenance.RewriteManifests request, String branch, PendingTable table) {
    this.request = request;
    this.table = table;
    this.branch = branch;
  }

  @Override
  public MaintenanceReport plan() {
    List<Group> groups = groups(table.draft());
    return report(
        "Would rewrite",
        amount(groups.stream().map(Group::manifests).toList()),
        Amount.total(
            groups.stream().map(group -> new Amount(group.needed(), group.bytes())).toList()));
  }

  @Override
  public MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress) {
    table.stage(draft -> commit(draft, summary));
    return report("Rewrote", amount(written.keySet()), amount(written.values()));
  }

  /** The groups among a snapshot's manifests that have more, or far fewer, than they need. */
  static List<Group> groups(List<ManifestFile> manifests, TableMetadata metadata) {
    long target =
        WriteSettings.number(
            metadata.properties(),
            TableProperties.MANIFEST_TARGET_SIZE_BYTES,
            TableProperties.MANIFEST_TARGET_SIZE_BYTES_DEFAULT,
            1,
            Long.MAX_VALUE);
    return manifests.stream()
        .collect(
            groupingBy(
                manifest -> List.of(manifest.content(), manifest.partitionSpecId()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(alike -> group(alike, target))
        .filter(
            group ->
                group.needed() < group.manifests().size()
                    || group.needed() > 2 * group.manifests().size())
        .toList();
  }

  private static Group group(List<ManifestFile> manifests, long target) {
    LongSummaryStatistics sizes =
        manifests.stream().mapToLong(ManifestFile::length).summaryStatistics();
    long files = manifests.stream().mapToLong(Manifests::liveFiles).sum();
    long bytes = sizes.getSum() - (sizes.getCount() - 1) * Math.min(sizes.getMin(), HEADER_BYTES);
    return new Group(
        manifests, (int) Math.min(files, Math.ceilDiv(bytes, target)), files == 0 ? 0 : bytes);
  }

  private List<Group> groups(Draft draft) {
    int spec = request.specId().orElse(draft.metadata().defaultSpecId());
    if (!draft.metadata().specsById().containsKey(spec)) {
      throw TarnException.invalid(
          "%s has no partition spec %s. It has %s."
              .formatted(table.name(), spec, new TreeSet<>(draft.metadata().specsById().keySet())));
    }
    return groups(
        manifests(draft).stream()
            .filter(manifest -> request.specId().isEmpty() || manifest.partitionSpecId() == spec)
            .toList(),
        draft.metadata());
  }

  private List<ManifestFile> manifests(Draft draft) {
    if (!draft.isOn(branch)) {
      draft.requireBranch(branch);
    }
    Settings.formatVersion(table.name(), Map.of(), Optional.of(draft.metadata()));
    return Draft.head(draft.table(), branch)
        .map(head -> Manifests.of(head, draft.io()))
        .orElse(List.of());
  }

  private void commit(Draft draft, Map<String, String> summary) {
    Set<ManifestFile> present = new HashSet<>(manifests(draft));
    if (written.isEmpty() || !written.keySet().stream().allMatch(present::containsAll)) {
      TableIO io = draft.io().writingTo(table.dataFiles());
      written.values().forEach(stale -> stale.forEach(manifest -> io.deleteFile(manifest.path())));
      written.clear();
      groups(draft)
          .forEach(
              group -> written.put(group.manifests(), write(group, draft.metadata(branch), io)));
    }
    if (written.isEmpty()) {
      return;
    }
    draft.commit(
        branch,
        iceberg -> {
          RewriteManifests rewrite = iceberg.rewriteManifests();
          written.forEach(
              (old, fresh) -> {
                old.forEach(rewrite::deleteManifest);
                fresh.forEach(rewrite::addManifest);
              });
          summary.forEach(rewrite::set);
          return rewrite;
        });
  }

  private List<ManifestFile> write(Group group, TableMetadata metadata, TableIO io) {
    ManifestFile first = group.manifests().getFirst();
    PartitionSpec spec = Manifests.spec(first, metadata);
    List<ManifestEntry> entries = new ArrayList<>();
    for (ManifestFile manifest : group.manifests()) {
      table.session().cancellation().check();
      entries.addAll(ManifestEntry.live(manifest, metadata, io));
    }
    entries.sort(
        Comparator.comparing(
            entry -> entry.file().partition(), Comparators.forType(spec.partitionType())));
    List<ManifestFile> manifests = new ArrayList<>();
    for (long i = 0; i < group.needed(); i++) {
      manifests.add(
          ManifestEntry.write(
              entries.subList(
                  (int) (i * entries.size() / group.needed()),
                  (int) ((i + 1) * entries.size() / group.needed())),
              first.content(),
              spec,
              metadata.formatVersion(),
              io.newOutputFile(io.recorded("metadata/" + UUID.randomUUID() + "-m" + i + ".avro"))));
    }
    return manifests;
  }

  private MaintenanceReport report(String verb, Amount before, Amount after) {
    String name = table.name() + (branch.equals(TableVersion.MAIN) ? "" : " on " + branch);
    return before.files() == 0
        ? MaintenanceReport.nothing(name + " has no more manifests than it needs.")
        : MaintenanceReport.rewrite(
            "%s %s of %s into %s."
                .formatted(verb, before.describe("manifest"), name, Counts.grouped(after.files())),
            Map.of(Kind.MANIFEST, before),
            Map.of(Kind.MANIFEST, after));
  }

  private static Amount amount(Collection<List<ManifestFile>> groups) {
    return Amount.total(
        groups.stream()
            .flatMap(List::stream)
            .map(manifest -> new Amount(1, manifest.length()))
            .toList());
  }
}
