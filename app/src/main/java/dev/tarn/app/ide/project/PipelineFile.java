package dev.tarn.app.ide.project;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.preferences.StoredValues;
import dev.tarn.app.ide.preferences.UserFolders;
import dev.tarn.app.ide.prompt.Choice;
import dev.tarn.app.ide.prompt.Notice;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.project.AtomicFile;
import dev.tarn.engine.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/**
 * Keeps an editor and its file in step, so that neither unsaved work nor a change made outside is
 * ever lost unasked. While there is unsaved work, a recovery copy follows every edit.
 */
public final class PipelineFile {
  private static final String BASE = "base";
  private static final String TEXT = "text";

  /** What a file asks of the project around it. */
  interface Owner {
    void closeTab(Path file);

    /** Saves text as a new pipeline beside {@code file}, and then runs {@code saved}. */
    void saveCopy(Path file, String text, Runnable saved);
  }

  /** A pipeline as it is on disk, and its recovery copy's values, which are none if it has none. */
  record Found(
      Path path, Optional<String> text, PipelineDocument document, Map<String, String> recovery) {
    /** Slow. Refuses a file that is not there, unless there is work to recover. */
    static Found read(Project project, UserFolders folders, Path path) {
      Map<String, String> recovery = StoredValues.read(recoveryCopy(project, folders, path));
      if (recovery.containsKey(TEXT) && Files.notExists(path)) {
        return new Found(
            path,
            Optional.empty(),
            PipelineDocument.parse(recovery.getOrDefault(BASE, "")),
            recovery);
      }
      PipelineDocument document = project.read(path);
      return new Found(path, Optional.of(document.text()), document, recovery);
    }
  }

  private final Services services;
  private final PipelineEditor editor;
  private final Project project;
  private final Path path;
  private final Owner owner;
  private final StoredValues recovery;
  private final ReadOnlyBooleanWrapper unsaved = new ReadOnlyBooleanWrapper();
  private final ReadOnlyObjectWrapper<Optional<Notice>> notice =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  /** The file's text that the editor's grew from: the only text that saving may replace. */
  private String base;

  /** The file's text when it was last seen; empty if it was gone. */
  private Optional<String> onDisk;

  private boolean restored;
  private boolean closed;

  PipelineFile(Services services, PipelineEditor editor, Found found, Owner owner) {
    this.services = services;
    this.editor = editor;
    this.project = editor.workspace().project();
    this.path = found.path();
    this.owner = owner;
    this.recovery =
        new StoredValues(
            recoveryCopy(project, services.folders(), path),
            services.disk(),
            failure ->
                editor.tell("Unsaved work is not safe from a crash. " + failure.getMessage()));
    onDisk = found.text();
    base = text();
    String recovered = found.recovery().get(TEXT);
    if (recovered != null && !onDisk.equals(Optional.of(recovered))) {
      base = found.recovery().getOrDefault(BASE, "");
      restored = true;
      editor.replaceText("", recovered);
    }
    editor.document().addListener((_, _, _) -> publish());
    publish();
  }

  public Path path() {
    return path;
  }

  public ReadOnlyBooleanProperty unsaved() {
    return unsaved.getReadOnlyProperty();
  }

  /** What the user should know about the file, such as that it changed under their edits. */
  public ReadOnlyObjectProperty<Optional<Notice>> notice() {
    return notice.getReadOnlyProperty();
  }

  /** Saves, unless the file changed outside; {@code saved} runs only once the file is current. */
  public void save(Runnable saved) {
    String text = text();
    String expected = base;
    editor.history().endStep();
    services
        .disk()
        .start(
            () -> {
              Optional<String> found = read();
              if (found.isEmpty() || (found.get().equals(expected) && !text.equals(expected))) {
                AtomicFile.write(path, text);
                return text;
              }
              return found.get();
            },
            now -> afterSave(text, now, saved),
            services.prompts().failure("“" + editor.name() + "” was not saved"));
  }

  /** Looks at the file, and takes up a change if there is no unsaved work. */
  void check() {
    services.disk().start(this::read, this::seen, services::report);
  }

  /** Forgets unsaved work. */
  void close() {
    closed = true;
    recovery.write(Map.of());
  }

  private static Path recoveryCopy(Project project, UserFolders folders, Path file) {
    return folders.recovery(project.folder()).resolve(file.getFileName());
  }

  private Optional<String> read() {
    return Files.notExists(path) ? Optional.empty() : Optional.of(project.read(path).text());
  }

  private void afterSave(String wanted, String now, Runnable saved) {
    if (now.equals(wanted)) {
      base = now;
      onDisk = Optional.of(now);
      restored = false;
      publish();
      saved.run();
      return;
    }
    seen(Optional.of(now));
    if (now.equals(base)) {
      // There was nothing to lose: the change was an earlier save, or has just been taken up.
      save(saved);
    } else {
      services
          .prompts()
          .ask(
              "“" + editor.name() + "” changed outside Tarn",
              "Saving would overwrite that change. Whichever version you keep, Undo brings back the"
                  + " other.",
              conflictChoices(now, () -> save(saved)).toArray(Choice[]::new));
    }
  }

  private void seen(Optional<String> found) {
    if (closed || found.equals(onDisk)) {
      return;
    }
    onDisk = found;
    if (found.isPresent() && text().equals(base) && !found.get().equals(base)) {
      load(found.get());
      editor.tell(
          editor.name() + " changed outside Tarn and was reloaded. Undo brings back what it was.");
    }
    publish();
  }

  private void load(String theirs) {
    base = theirs;
    restored = false;
    editor.replaceText("", theirs);
    publish();
  }

  private void keepOver(String theirs) {
    editor.history().remember(theirs);
    base = theirs;
    publish();
  }

  private List<Choice> conflictChoices(String theirs, Runnable then) {
    return List.of(
        Choice.plain(
            "Keep mine",
            () -> {
              keepOver(theirs);
              then.run();
            }),
        Choice.plain(
            "Load the file",
            () -> {
              load(theirs);
              then.run();
            }),
        Choice.plain(
            "Keep both",
            () ->
                owner.saveCopy(
                    path,
                    text(),
                    () -> {
                      load(theirs);
                      then.run();
                    })));
  }

  private String text() {
    return editor.document().get().text();
  }

  private void publish() {
    if (closed) {
      return;
    }
    boolean same = onDisk.equals(Optional.of(text()));
    if (same) {
      base = text();
      restored = false;
    }
    unsaved.set(!same);
    recovery.write(same ? Map.of() : Map.of(BASE, base, TEXT, text()));
    notice.set(describe());
  }

  private Optional<Notice> describe() {
    String lead = restored ? "Unsaved changes from last time were restored. " : "";
    if (onDisk.isEmpty()) {
      return warning(
          lead + project.relative(path) + " was deleted or moved outside Tarn.",
          List.of(
              Choice.plain("Save it again", () -> save(() -> {})),
              Choice.plain("Close", () -> owner.closeTab(path))));
    }
    String theirs = onDisk.get();
    if (!theirs.equals(base)) {
      return warning(
          lead
              + "The file changed outside Tarn. Whichever version you keep, Undo brings back the"
              + " other.",
          conflictChoices(theirs, () -> {}));
    }
    Runnable dismiss =
        () -> {
          restored = false;
          publish();
        };
    return restored
        ? Optional.of(
            new Notice(
                Notice.Tone.INFO,
                lead.strip(),
                List.of(
                    Choice.plain("Save", () -> save(() -> {})),
                    Choice.plain("Discard them", () -> load(theirs))),
                Optional.of(dismiss)))
        : Optional.empty();
  }

  private static Optional<Notice> warning(String text, List<Choice> choices) {
    return Optional.of(new Notice(Notice.Tone.WARNING, text, choices, Optional.empty()));
  }
}
