package dev.tarn.app.ide.lake;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenLake;
import dev.tarn.app.ide.project.OpenProject;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** Says which lake branch is checked out, and lists the others and what can be done with them. */
public final class BranchPicker extends MenuButton {
  /** Set on the picker, and on whatever else is to warn that main is not checked out. */
  public static final PseudoClass OFF_MAIN = PseudoClass.getPseudoClass("off-main");

  private static final int MOST_LISTED = 8;

  private final OpenLake lake;
  private final List<Command> actions;
  private final Label kind = Parts.rigid(Parts.label("", "branch-kind"));
  private final Label name = Parts.label("", "strong", "branch-name");

  public BranchPicker(OpenProject project) {
    this.lake = project.lake();
    this.actions =
        Stream.of(BranchAction.values())
            .map(action -> Command.of(action.title(), () -> action.start(project)))
            .toList();
    getStyleClass().add("branch-picker");
    setFocusTraversable(false);
    setMnemonicParsing(false);
    setTooltip(
        new Tooltip("Runs, previews, tables and SQL read and write this branch of the lake"));
    setGraphic(Parts.styled(new HBox(kind, name), "inline"));
    lake.branch().subscribe(this::update);
    lake.refs().subscribe(this::update);
    update();
  }

  private void update() {
    String current = lake.branch().get();
    List<LakeRef> refs = lake.refs().get();
    boolean onTag = refs.stream().anyMatch(ref -> ref.name().equals(current) && !ref.isBranch());
    boolean onMain = current.equals(TableVersion.MAIN);
    kind.setText(onMain ? "lake" : onTag ? "tag, read only" : "branch");
    kind.setGraphic(Icons.of(onTag ? "tag" : "git-branch"));
    name.setText(current);
    setAccessibleText("Lake branch: " + current);
    pseudoClassStateChanged(OFF_MAIN, !onMain);

    List<MenuItem> items = new ArrayList<>();
    for (boolean isBranch : List.of(true, false)) {
      List<LakeRef> listed =
          refs.stream()
              .filter(ref -> ref.isBranch() == isBranch)
              .sorted(Comparator.comparing(ref -> !ref.isLakeWide()))
              .limit(MOST_LISTED)
              .toList();
      listed.forEach(ref -> items.add(item(ref)));
      if (!listed.isEmpty()) {
        items.add(new SeparatorMenuItem());
      }
    }
    actions.forEach(action -> items.add(Commands.menuItem(action)));
    getItems().setAll(items);
  }

  private MenuItem item(LakeRef ref) {
    boolean isCurrent = ref.name().equals(lake.branch().get());
    boolean isEverywhere = ref.isLakeWide() || ref.name().equals(TableVersion.MAIN);
    String reach = isEverywhere ? "" : "  ·  " + Counts.of(ref.tables().size(), "table") + " only";
    MenuItem item =
        Commands.menuItem(Command.of(ref.name() + reach, () -> lake.checkOut(ref.name())));
    item.setGraphic(Icons.of(isCurrent ? "check" : ref.isBranch() ? "git-branch" : "tag"));
    return item;
  }
}
