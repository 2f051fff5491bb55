package dev.tarn.visualizer.metadata;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.MetadataFile;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.visualizer.metadata.Outline.Leaf;
import dev.tarn.visualizer.metadata.Outline.Limb;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The cards and links of one commit, as far as a beat has written them. */
final class Tree {
  /** How many of a group's newest members are seen to flow into it. */
  private static final int FLOWING = 12;

  private final Change change;
  private final Layout layout;
  private final Beat beat;
  private final String selected;
  private final List<Shape> links = new ArrayList<>();
  private final List<Shape> cards = new ArrayList<>();
  private final List<Card> drawn = new ArrayList<>();

  /**
   * @param number the snapshot's place in its line, from 1
   * @param selected the id of the part to mark
   */
  Tree(Change change, List<Limb> limbs, Layout layout, Beat beat, int number, String selected) {
    this.change = change;
    this.layout = layout;
    this.beat = beat;
    this.selected = selected;
    trunk(number);
    limbs.forEach(this::limb);
    Relations relations = new Relations(change, limbs);
    relations.formerOwners().forEach(pair -> formerLink(pair.from(), pair.to()));
    relations.hiding().forEach(pair -> arc(pair.from(), pair.to()));
  }

  List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>(links);
    shapes.addAll(cards);
    return shapes;
  }

  Optional<Card> card(String id) {
    return drawn.stream().filter(card -> card.part().id().equals(id)).findFirst();
  }

  static Shape pointer(Rect catalog, Rect metadata, Tone tone) {
    return Shape.link("pointer", catalog.bottomCentre(), metadata.topCentre().moved(0, -2))
        .tone(tone)
        .stroke(2)
        .arrow()
        .drawn();
  }

  private boolean isCommitted() {
    return beat == Beat.SWAP;
  }

  /** The tone of what the commit writes. */
  private Tone fresh() {
    return isCommitted() ? Tone.ADDED : Tone.STAGED;
  }

  /** The tone of what is current until the commit, and past after it. */
  private Tone former() {
    return isCommitted() ? Tone.MUTED : Tone.SELECTED;
  }

  private void trunk(int number) {
    String name = change.files().table().toString();
    Rect catalog = layout.catalog(Font.CODE.width(name));
    add(new Card(new Part.CatalogRow(), catalog, Wording.catalog(name), Tone.SELECTED, false), "");

    boolean hadMetadata = change.replaced().isPresent() || change.snapshot().parent().isPresent();
    Rect before = layout.previous(Beat.METADATA);
    Rect after = layout.current(Beat.METADATA);
    if (hadMetadata) {
      metadata(change.replaced(), before, former(), number - 1);
    }
    if (isCommitted() || hadMetadata) {
      links.add(
          isCommitted()
              ? pointer(catalog, after, Tone.ADDED)
              : pointer(catalog, before, Tone.SELECTED));
    }
    Rect list = layout.current(Beat.LIST);
    Rect parentList = layout.previous(Beat.LIST);
    int reused = change.manifests(Fate.REUSED).size();
    if (change.parent().isPresent()) {
      SnapshotInfo parent = change.parent().get();
      list(
          parent, number - 1, parentList, former(), reused + change.manifests(Fate.DROPPED).size());
      if (change.replaced().stream()
          .noneMatch(it -> it.writtenAt().isBefore(parent.committedAt()))) {
        link("names:" + parent.id(), before, parentList, former());
      }
    } else if (change.snapshot().parent().isPresent()) {
      absent("expired", parentList, "expired", "The snapshot before this one has expired");
    }
    if (beat.hasReached(Beat.LIST)) {
      list(change.snapshot(), number, list, fresh(), reused + change.manifests(Fate.NEW).size());
    }
    if (beat.hasReached(Beat.METADATA)) {
      metadata(change.metadata(), after, fresh(), number);
      link("names:" + change.snapshot().id(), after, list, fresh());
      change.parent().ifPresent(it -> link("keeps:" + it.id(), after, parentList, Tone.MUTED));
    }
  }

  private void metadata(Optional<MetadataFile> file, Rect place, Tone tone, int number) {
    if (file.isEmpty()) {
      String why = "The table's log no longer says which metadata file this was";
      absent("forgotten:" + number, place, "no longer logged", why);
      return;
    }
    Optional<Long> size = change.files().sizeOnDisk(file.get().path());
    // Old metadata files may be deleted at any time, since no reader needs them.
    Wording wording = Wording.of(file.get(), size.map(Counts::bytes).orElse("deleted since"));
    add(new Card(new Part.Metadata(file.get()), place, wording, tone, tone == Tone.STAGED), "");
  }

  private void list(SnapshotInfo snapshot, int number, Rect place, Tone tone, int manifests) {
    Wording wording =
        new Wording(
            "snapshot " + Counts.grouped(number),
            Counts.of(manifests, "manifest"),
            "The manifest list of snapshot " + snapshot.id());
    Part part = new Part.ManifestList(snapshot.id());
    add(
        new Card(part, place, wording, tone, tone == Tone.STAGED),
        change.files().manifestList(snapshot.id()));
  }

  private void absent(String id, Rect place, String label, String why) {
    cards.add(Shape.box(id, place).fill(Fill.HOLLOW).dashed().label(label).tooltip(why));
  }

  private void limb(Limb limb) {
    Rect place = layout.of(limb.part());
    Tone tone = tone(limb.fate());
    boolean written = limb.fate() != Fate.NEW || beat.hasReached(Beat.MANIFESTS);
    if (written) {
      Wording wording = Wording.of(limb.manifests(), limb.fate());
      String path = limb.manifests().size() == 1 ? limb.manifests().getFirst().path() : "";
      add(new Card(limb.part(), place, wording, tone, tone == Tone.STAGED), path);
    }
    if (limb.fate() != Fate.NEW && change.parent().isPresent()) {
      String id = "lists:" + change.parent().get().id() + ":" + limb.part().id();
      link(id, layout.previous(Beat.LIST), place, former());
    }
    if (limb.fate() != Fate.DROPPED && beat.hasReached(Beat.LIST)) {
      String id = "lists:" + change.snapshot().id() + ":" + limb.part().id();
      link(id, layout.current(Beat.LIST), place, isCommitted() ? tone : Tone.STAGED);
    }
    for (Leaf leaf : limb.leaves()) {
      Card card = leaf(leaf);
      if (written) {
        Tone line = tone == Tone.STAGED ? tone : card.tone();
        link(
            holding(limb.part(), leaf.part()),
            place,
            card.place(),
            line,
            leaf.fate() == Fate.DROPPED);
      }
    }
  }

  private Card leaf(Leaf leaf) {
    Part part = leaf.part();
    boolean removed = leaf.fate() == Fate.DROPPED && isCommitted();
    Tone tone = removed ? Tone.REMOVED : tone(leaf.fate());
    Wording wording =
        part instanceof Part.OneFile file
            ? Wording.of(file.entry())
            : Wording.of((Part.Files) part);
    if (removed) {
      wording = new Wording(wording.title(), "removed", wording.tooltip());
    }
    Card card = new Card(part, layout.of(part), wording, tone, removed || tone == Tone.STAGED);
    // Expiry deletes a removed file together with the last snapshot that had it.
    boolean needed = leaf.fate() != Fate.DROPPED || change.parent().isPresent();
    add(card, needed && part instanceof Part.OneFile file ? file.entry().path() : "");
    return card;
  }

  private Tone tone(Fate fate) {
    return switch (fate) {
      case DROPPED -> former();
      case REUSED -> Tone.SELECTED;
      case NEW -> fresh();
    };
  }

  /** Adds a card, marked as missing if it stands for a file at {@code path} and that is gone. */
  private void add(Card card, String path) {
    Card shown =
        change.reading().isMissing(path)
            ? new Card(card.part(), card.place(), card.wording().missing(), Tone.REMOVED, true)
            : card;
    drawn.add(shown);
    cards.addAll(shown.shapes(card.part().id().equals(selected), absorbed(card.part())));
  }

  private Set<String> absorbed(Part part) {
    Set<String> ids = new HashSet<>();
    switch (part) {
      case Part.Manifests group -> ids.addAll(formerLimbs(group.manifests()));
      case Part.Files group -> {
        formerLimbs(group.manifests()).forEach(limb -> ids.add(Outline.filesId(limb)));
        group.manifests().reversed().stream()
            .limit(2)
            .flatMap(manifest -> change.entries(manifest).reversed().stream().limit(FLOWING))
            .filter(entry -> group.statuses().contains(entry.status()))
            .forEach(entry -> ids.add(Part.OneFile.idOf(entry)));
      }
      default -> {}
    }
    return ids;
  }

  /** The ids under which the newest of some manifests may have been drawn a commit earlier. */
  private List<String> formerLimbs(List<Manifest> manifests) {
    List<String> ids = new ArrayList<>();
    manifests.reversed().stream()
        .limit(FLOWING)
        .forEach(manifest -> ids.add(new Part.OneManifest(manifest).id()));
    boolean deletes = manifests.getFirst().holdsDeletes();
    change.parent().ifPresent(parent -> ids.add(Outline.groupId(Fate.NEW, deletes, parent.id())));
    return ids;
  }

  private void formerLink(Part manifest, Part file) {
    link(holding(manifest, file), layout.of(manifest), layout.of(file), former());
  }

  private static String holding(Part manifest, Part file) {
    return "holds:" + manifest.id() + ":" + file.id();
  }

  private void link(String id, Rect from, Rect to, Tone tone) {
    link(id, from, to, tone, false);
  }

  private void link(String id, Rect from, Rect to, Tone tone, boolean dashed) {
    boolean past = tone == Tone.MUTED;
    Shape link =
        Shape.link(id, from.bottomCentre(), to.topCentre())
            .tone(tone)
            .stroke(past || dashed ? 1 : 1.5)
            .opacity(past || dashed ? 0.5 : 1)
            .dashed(dashed || tone == Tone.STAGED)
            .drawn();
    links.add(past ? 0 : links.size(), link);
  }

  private void arc(Part delete, Part data) {
    boolean isNew = card(delete.id()).filter(card -> card.tone() == fresh()).isPresent();
    Point from = layout.of(delete).bottomCentre();
    Point to = layout.of(data).bottomCentre().moved(0, data instanceof Part.Files ? 8 : 2);
    double room = Math.min(layout.height() - from.y() - 4, 48) / 0.75;
    double depth = from.y() + Math.min(room, 22 + Math.abs(from.x() - to.x()) / 14);
    links.add(
        Shape.curve(
                "hides:" + delete.id() + ":" + data.id(),
                List.of(from, new Point(from.x(), depth), new Point(to.x(), depth), to))
            .tone(Tone.REMOVED)
            .stroke(isNew ? 1.5 : 1)
            .opacity(isNew ? 1 : 0.7)
            .dashed()
            .arrow()
            .drawn()
            .tooltip("Readers leave out the rows that these deletes name"));
  }
}
