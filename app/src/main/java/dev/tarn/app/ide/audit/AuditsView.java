package dev.tarn.app.ide.audit;

import dev.tarn.app.ide.grid.RowsView;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.picture.ExportPrompt;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.app.ide.theme.Theme;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.visualizer.audit.AuditScene;
import dev.tarn.visualizer.player.Player;
import dev.tarn.visualizer.player.PlayerBar;
import dev.tarn.visualizer.player.SceneView;
import dev.tarn.visualizer.scene.Playhead;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The list of staged runs, and one of them: its scene, its failing rows and what can be done. */
public final class AuditsView extends StackPane {
  private static final double PICTURE_SHARE = 0.7;

  private final OpenAudits audits;
  private final OpenProject project;
  private final ListView<AuditReport> runs = new ListView<>();
  private final VBox header = Parts.styled(new VBox(), "audit-header");
  private final SceneView picture = new SceneView("Write, audit, publish", Theme.appearance());
  private final Player player = new Player();
  private final Label rowsTitle = Parts.label("", "strong");
  private final RowsView rows;
  private final VBox failing = new VBox();
  private final SplitPane split = new SplitPane();
  private Optional<AuditReport> drawn = Optional.empty();
  private boolean listing;

  /** The runs that wrote one table, for its tab. */
  public static AuditsView of(OpenTable table, OpenProject project) {
    OpenAudits audits = new OpenAudits(project, Optional.of(table.name()));
    table.onClose(audits::dispose);
    return new AuditsView(audits, project);
  }

  public AuditsView(OpenAudits audits, OpenProject project) {
    this.audits = audits;
    this.project = project;
    rows = new RowsView(project.services().background());
    getStylesheets().add(Theme.resource(AuditsView.class, "audit.css"));
    getStyleClass().add("audits");
    getChildren()
        .addAll(
            Parts.shownWhen(
                audits.shown().map(Optional::isPresent),
                new HBox(list(), Parts.growing(details()))),
            Parts.shownWhen(audits.empty(), advice()));
    audits.reports().subscribe(this::showRuns);
    audits.shown().subscribe(shown -> shown.ifPresent(this::show));
    audits.rule().subscribe(this::showRule);
  }

  /** The report that is looked at. */
  public ObservableValue<Optional<AuditReport>> report() {
    return audits.shown().map(now -> now.map(OpenAudits.Shown::report));
  }

  public void mend() {
    drawn.ifPresent(report -> AuditActions.mend(project, report, audits.rule().getValue()));
  }

  /** Does one of the {@link AuditActions} to the run that is looked at. */
  public void act(BiConsumer<OpenProject, String> action) {
    drawn.ifPresent(report -> action.accept(project, report.branch()));
  }

  private Node list() {
    runs.setId("staged-runs");
    runs.setAccessibleText("Staged runs");
    runs.getStyleClass().add("staged-runs");
    runs.setCellFactory(_ -> new RunCell(project.workspace().project().zone()));
    runs.getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (_, _, report) -> {
              if (report != null && !listing) {
                audits.choose(report.branch());
              }
            });
    return runs;
  }

  private Node details() {
    picture.setId("audit-scene");
    picture.onClick(
        click -> {
          if (click.target() instanceof AuditScene.Chosen(RuleResult rule)) {
            audits.choose(rule);
          }
        });
    player.lead(picture);
    PlayerBar bar = new PlayerBar(player);
    bar.answerKeys(picture);
    bar.onExport(
        () -> drawn.ifPresent(report -> ExportPrompt.open(project, picture, report.branch())));
    Label status = Parts.rigid(Parts.label("", "muted", "fine"));
    status.textProperty().bind(rows.status());
    rows.setId("failing-rows");
    failing
        .getChildren()
        .addAll(
            Parts.styled(new HBox(rowsTitle, Parts.spacer(), status), "rows-title"),
            Parts.growing(rows));
    split.getItems().add(new VBox(Parts.growing(picture), bar));
    split.setOrientation(Orientation.VERTICAL);
    // Left alone, a split pane shares a change of height equally, which squeezes the picture.
    split.heightProperty().subscribe(() -> split.setDividerPositions(PICTURE_SHARE));
    VBox report = new VBox(header, Parts.growing(split));
    report.setMinWidth(0);
    report.setPrefWidth(0);
    return report;
  }

  private static Node advice() {
    return Parts.styled(
        new VBox(
            Icons.of("shield"),
            Parts.label("Nothing has been audited here yet", "strong"),
            Parts.paragraph(
                "In a pipeline, put an Audit after a Write table, and a Publish after that. Each"
                    + " run then waits on a branch of its own until its rules hold.",
                "muted")),
        "audit-advice");
  }

  private void showRuns(List<AuditReport> reports) {
    listing = true;
    runs.getItems().setAll(reports);
    drawn.ifPresent(runs.getSelectionModel()::select);
    listing = false;
  }

  /** A run that has got further plays on from where it stood; another one shows its end. */
  private void show(OpenAudits.Shown shown) {
    AuditReport report = shown.report();
    AuditScene scene = shown.scene().selecting(audits.rule().getValue());
    boolean isSameRun = drawn.filter(old -> old.branch().equals(report.branch())).isPresent();
    boolean playsOn = isSameRun && player.isAtEnd() && scene.steps() > player.steps().get();
    Playhead at =
        isSameRun
            ? player.playhead().getValue().within(scene.steps())
            : Playhead.at(scene.steps() - 1);
    if (!drawn.equals(Optional.of(report))) {
      header.getChildren().setAll(title(report), Parts.paragraph(report.explain(), "muted"));
    }
    drawn = Optional.of(report);
    runs.getSelectionModel().select(report);
    player.load(scene.steps(), at);
    if (isSameRun) {
      picture.show(scene);
    } else {
      picture.showAtOnce(scene);
    }
    if (playsOn && Theme.motion().get()) {
      player.play();
    } else if (playsOn) {
      player.toEnd();
    }
  }

  private Node title(AuditReport report) {
    String branch = report.branch();
    HBox title =
        Parts.styled(
            new HBox(
                Parts.label(branch, "strong", "audit-name"), RunCell.badge(report), Parts.spacer()),
            "audit-title");
    if (report.state().isOpen() && !report.canBePublished()) {
      title
          .getChildren()
          .add(button("Discard…", "trash-2", () -> AuditActions.discard(project, branch)));
    } else if (report.state().isOpen()) {
      title
          .getChildren()
          .addAll(
              button("Mend with SQL", "edit-2", this::mend),
              button("Audit again…", "refresh-cw", () -> AuditActions.audit(project, branch)),
              button("Discard…", "trash-2", () -> AuditActions.discard(project, branch)),
              Parts.styled(
                  button("Publish…", "upload-cloud", () -> AuditActions.publish(project, branch)),
                  "accent"));
    }
    return title;
  }

  private static Button button(String text, String icon, Runnable action) {
    Button button = Parts.button(text, action);
    button.setGraphic(Icons.of(icon));
    return button;
  }

  /** The picture has all the room unless the rule has failing rows. */
  private void showRule(Optional<RuleResult> rule) {
    audits
        .shown()
        .getValue()
        .filter(now -> drawn.equals(Optional.of(now.report())))
        .ifPresent(now -> picture.show(now.scene().selecting(rule)));
    if (drawn.isEmpty() || rule.isEmpty() || rule.get().rowsFile().isEmpty()) {
      rows.clear("");
      split.getItems().remove(failing);
      return;
    }
    if (!split.getItems().contains(failing)) {
      split.getItems().add(failing);
      split.setDividerPositions(PICTURE_SHARE);
    }
    String branch = drawn.get().branch();
    rowsTitle.setText(rule.get().title() + ": " + rule.get().finding());
    rows.show(
        (request, cancellation) ->
            project
                .workspace()
                .failingRows(branch, rule.get(), cancellation, all -> all.first(request)));
  }
}
