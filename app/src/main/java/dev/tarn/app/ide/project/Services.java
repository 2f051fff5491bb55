package dev.tarn.app.ide.project;

import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.prompt.Prompts;
import dev.tarn.app.ide.task.Activities;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;

/**
 * What the view models of one window share.
 *
 * @param disk the queue for pipeline files and stored state, whose reads and writes must not
 *     overtake each other
 */
public record Services(
    Background background,
    Background disk,
    Prompts prompts,
    Activities activities,
    Preferences preferences,
    UserFolders folders,
    NodeTypes nodeTypes) {

  /** Reads the user's preferences on the calling thread. */
  public static Services load(Background background, UserFolders folders, NodeTypes nodeTypes) {
    Background disk = background.inOrder();
    Prompts prompts = new Prompts();
    Path file = folders.preferences();
    Preferences preferences =
        new Preferences(
            StoredValues.read(file),
            new StoredValues(file, disk, failure -> prompts.tell(failure.getMessage())));
    return new Services(
        background, disk, prompts, new Activities(background), preferences, folders, nodeTypes);
  }

  /** Shows a failure in the status bar. */
  public void report(TarnException failure) {
    prompts.tell(failure.getMessage());
  }
}
