package dev.tarn.app.ide.graph;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.code.PastYamlView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.trace.RunState;
import dev.tarn.visualizer.history.Captions;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.Origins;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** What a run did, beside its pipeline as it was then. */
public final class RunView extends BorderPane {
  private final OpenRun run;
  private final OpenProject project;

  public RunView(OpenRun run, OpenProject project) {
    this.run = run;
    this.project = project;
    getStyleClass().add("run-view");
    getStylesheets().add(Theme.resource(RunView.class, "graph.css"));
    setCenter(Parts.label("Reading the run…", "muted"));
    project
        .services()
        .background()
        .start(
            () -> RunRecord.read(project.workspace(), run.pipeline(), run.run()),
            record -> {
              setLeft(facts(record));
              setCenter(pipeline(record));
            },
            failure -> setCenter(Parts.paragraph(failure.getMessage(), "muted")));
  }

  private Node facts(RunRecord record) {
    VBox facts = Parts.styled(new VBox(), "run-facts");
    List<Node> lines = facts.getChildren();
    lines.add(Parts.paragraph(run.title(), "strong", "run-title"));
    lines.add(
        Parts.paragraph(
            record
                .state()
                .map(RunState::describe)
                .orElse("Its trace is no longer kept, so its nodes' counts are not known."),
            "muted"));
    lines.add(Parts.label("RUN", "section-title"));
    lines.add(copyable("Id", run.run()));
    record
        .state()
        .map(state -> Origins.time(state.started(), project.workspace().project().zone()))
        .ifPresent(time -> lines.add(fact("Started", time)));
    lines.add(
        record
            .gitCommit()
            .map(commit -> copyable("Git commit", commit))
            .orElseGet(() -> fact("Git commit", "none")));
    lines.add(Parts.label("WROTE", "section-title"));
    record.written().forEach(part -> lines.add(written(part)));
    record.state().ifPresent(state -> addNodes(state, lines));
    ScrollPane scroll = Parts.styled(new ScrollPane(facts), "run-side");
    scroll.setFitToWidth(true);
    return scroll;
  }

  private static void addNodes(RunState state, List<Node> lines) {
    lines.add(Parts.label("NODES", "section-title"));
    state.nodes().forEach((name, node) -> lines.add(fact(name, describe(node))));
    state.warnings().forEach(warning -> lines.add(Parts.paragraph(warning, Styles.WARNING)));
    state.notes().forEach(note -> lines.add(Parts.paragraph(note, "muted")));
  }

  private static String describe(RunState.NodeState node) {
    Stream<String> counts =
        new TreeMap<>(node.rows())
            .entrySet().stream()
                .map(
                    port ->
                        ((node.rows().size() > 1 ? port.getKey() + " " : "")
                                + Counts.of(port.getValue(), "row"))
                            .strip());
    boolean isPlain = node.status() == RunState.Status.DONE && !node.rows().isEmpty();
    return Stream.concat(
            counts,
            isPlain ? Stream.empty() : Stream.of(node.status().name().toLowerCase(Locale.ROOT)))
        .collect(joining(", "));
  }

  private Node written(Commit.Part part) {
    Hyperlink table = new Hyperlink(part.table().toString());
    table.setMnemonicParsing(false);
    table.setOnAction(_ -> Reveal.snapshot(project, part));
    return new VBox(table, Parts.paragraph(Captions.withNote(part), "muted"));
  }

  private Node pipeline(RunRecord record) {
    if (record.text().isEmpty()) {
      return Parts.paragraph("This lake does not have the pipeline's text from that run.", "muted");
    }
    String text = record.text().get();
    String age = "The project has no such pipeline now.";
    Predicate<String> isGone = _ -> false;
    HBox header = Parts.styled(new HBox(), "inline", "run-header");
    if (record.today().isPresent()) {
      RunRecord.Today today = record.today().get();
      Set<String> kept = today.text().lines().collect(toSet());
      isGone = line -> !line.isBlank() && !kept.contains(line);
      age =
          today.text().equals(text)
              ? "It is the same today."
              : text.lines().anyMatch(isGone)
                  ? "It has changed since. Today's lacks the marked lines."
                  : "It has changed since, though today's has all of these lines.";
      header
          .getChildren()
          .add(
              Parts.button(
                  "Open today's", () -> project.tabs().openPipeline(today.file()), Styles.SMALL));
    }
    header
        .getChildren()
        .addAll(
            0,
            List.of(
                Parts.rigid(Parts.label("The pipeline as it ran", "strong")),
                Parts.label(age, "muted"),
                Parts.spacer(),
                Parts.button("Copy", () -> Parts.copyToClipboard(text), Styles.SMALL)));
    return new VBox(header, Parts.growing(new PastYamlView(text, isGone)));
  }

  private static Node fact(String name, String value) {
    return line(Parts.label(name, "muted"), Parts.label(value));
  }

  private static Node copyable(String name, String value) {
    return line(
        Parts.rigid(Parts.label(name, "muted")),
        Parts.label(value, "mono"),
        Parts.iconButton("copy", "Copy: " + name, () -> Parts.copyToClipboard(value)));
  }

  private static Node line(Node name, Node... values) {
    HBox line = Parts.styled(new HBox(name, Parts.spacer()), "inline");
    line.getChildren().addAll(values);
    return line;
  }
}
