package dev.tarn.app.ide.graph;

import dev.tarn.app.ide.command.Command;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;

/** The kinds of thing that can be done at a commit, in the order of the menus. */
enum GraphAction {
  BRANCH(Group.NAME, "Branch", "Branch here…", "git-branch", KeyCode.B),
  TAG(Group.NAME, "Tag", "Tag this commit…", "tag", KeyCode.T),
  CHECK_OUT(Group.LOOK, "Check out", "Check out this branch", "log-in", KeyCode.O),
  COMPARE(Group.LOOK, "Compare", "Compare with another commit", "columns", KeyCode.D),
  ROLL_BACK(Group.MOVE, "Roll back", "Roll back to here…", "rotate-ccw", KeyCode.U),
  CHERRY_PICK(Group.MOVE, "Cherry-pick", "Cherry-pick this commit…", "corner-left-up", KeyCode.Y),
  FAST_FORWARD(Group.MOVE, "Fast-forward", "Fast-forward…", "fast-forward", KeyCode.W),
  MERGE(Group.MOVE, "Merge", "Merge this branch…", "git-merge", KeyCode.M),
  PUBLISH(Group.MOVE, "Publish", "Publish this staged run…", "upload", KeyCode.P),
  DELETE(Group.MOVE, "Delete", "Delete this branch or tag…", "trash-2", KeyCode.X),
  REPORT(Group.OPEN, "Open", "Open this commit's audit", "check-square", KeyCode.A),
  RUN(Group.OPEN, "Open", "Open this commit's run", "activity", KeyCode.N),
  COPY(Group.OPEN, "Copy", "Copy the snapshot id", "copy", KeyCode.I);

  /** Actions that stand together in a menu. */
  enum Group {
    NAME,
    LOOK,
    MOVE,
    OPEN
  }

  private final Group group;
  private final String verb;
  private final String title;
  private final String icon;
  private final KeyCode key;

  GraphAction(Group group, String verb, String title, String icon, KeyCode key) {
    this.group = group;
    this.verb = verb;
    this.title = title;
    this.icon = icon;
    this.key = key;
  }

  /** Delete and Enter act too, though the menus list them for the canvas. */
  static Optional<GraphAction> of(KeyCode key) {
    return switch (key) {
      case DELETE -> Optional.of(DELETE);
      case ENTER -> Optional.of(RUN);
      default -> Stream.of(values()).filter(action -> action.key == key).findFirst();
    };
  }

  Group group() {
    return group;
  }

  /**
   * Whether its outcome is to be seen at the head of the branch, and not where it was asked for.
   */
  boolean bringsCommits() {
    return group == Group.MOVE && this != ROLL_BACK && this != DELETE;
  }

  /** The word on its button. */
  String verb() {
    return verb;
  }

  String title() {
    return title;
  }

  String icon() {
    return icon;
  }

  /** A command that shows this action's key, which the graph itself answers. */
  Command command(String words, Runnable action) {
    return Command.of(words, action).keys(Command.Reach.OWN_VIEW, new KeyCodeCombination(key));
  }
}
