package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.picture.ExportPrompt;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.visualizer.graph.GraphStory;
import dev.tarn.visualizer.graph.Row;
import dev.tarn.visualizer.graph.Sight;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** All that a graph shows and offers, without its controls. */
final class GraphModel {
  private final Subject subject;
  private final OpenProject project;
  private final ZoneId zone;
  private final Finder finder;
  private final Proposer proposer;
  private final Offers offers;
  private final Set<Row.Key> opened = new HashSet<>();
  private final BooleanProperty folds = new SimpleBooleanProperty(true);
  private final ObjectProperty<Sight> sight = new SimpleObjectProperty<>();
  private final ObservableValue<List<Offers.Offer>> offered;

  GraphModel(Subject subject, OpenProject project) {
    this.subject = subject;
    this.project = project;
    this.zone = project.workspace().project().zone();
    this.finder = new Finder(subject, zone, project.services().background());
    this.proposer = new Proposer(subject, project);
    this.offers = new Offers(subject, project, proposer);
    // A new commit or an opened fold must not pull back someone who has scrolled away.
    Stream.of(subject.history(), subject.branch(), subject.compared(), finder.found())
        .forEach(value -> value.addListener((_, _, _) -> look(false)));
    subject.chosen().addListener((_, _, _) -> look(true));
    proposer.ghost().addListener((_, _, ghost) -> look(ghost.isPresent()));
    folds.addListener(
        (_, _, _) -> {
          opened.clear();
          look(true);
        });
    look(true);
    offered = sight.map(_ -> chosen().map(offers::at).orElse(List.of()));
  }

  Subject subject() {
    return subject;
  }

  Finder finder() {
    return finder;
  }

  Proposer proposer() {
    return proposer;
  }

  Offers offers() {
    return offers;
  }

  ObservableValue<Sight> sight() {
    return sight;
  }

  /** Whether long runs of commits are folded. Changing it closes the folds that were opened. */
  BooleanProperty folds() {
    return folds;
  }

  /** What can be done at the chosen commit. */
  ObservableValue<List<Offers.Offer>> offered() {
    return offered;
  }

  ObservableValue<Boolean> can(GraphAction action) {
    return offered.map(all -> all.stream().anyMatch(offer -> offer.kind() == action));
  }

  /** Does the first thing of a kind that can be done at the chosen commit, if there is one. */
  void perform(GraphAction action) {
    offered.getValue().stream()
        .filter(offer -> offer.kind() == action)
        .findFirst()
        .ifPresent(offer -> offer.action().run());
  }

  Optional<Commit> chosen() {
    return subject.history().getValue().commit(subject.chosen().getValue());
  }

  /** Chooses the commit so many rows down, or as near to that as there is one. */
  void step(int rows) {
    History history = subject.history().getValue();
    if (!history.commits().isEmpty()) {
      long row = chosen().map(commit -> history.row(commit.id()).orElseThrow()).orElse(-1);
      subject.choose(
          history.commits().get(Math.clamp(row + rows, 0, history.commits().size() - 1)).id());
    }
  }

  void open(Row.Key fold) {
    opened.add(fold);
    look(false);
  }

  /** Offers to write the graph as it is now, or as it grew up to the chosen commit, to a file. */
  void export() {
    GraphStory story = new GraphStory(sight.get());
    ExportPrompt.open(project, story, story.chosen(), subject.name() + "-graph");
  }

  /** Ends the innermost thing that is going on, and says whether there was one. */
  boolean escape() {
    if (proposer.proposal().getValue().isPresent()) {
      proposer.cancel();
    } else if (!finder.query().get().isEmpty()) {
      finder.query().set("");
    } else if (subject.compared().getValue().isPresent()) {
      subject.stopComparing();
      proposer.dismiss();
    } else if (proposer.notice().getValue().isPresent()) {
      proposer.dismiss();
    } else {
      return false;
    }
    return true;
  }

  private void look(boolean follows) {
    sight.set(
        new Sight(
            subject.history().getValue(),
            zone,
            subject.branch().getValue(),
            subject.chosen().getValue(),
            subject.compared().getValue(),
            folds.get() ? Set.copyOf(opened)::contains : _ -> true,
            finder.found().getValue(),
            proposer.ghost().getValue(),
            follows));
  }
}
