package dev.tarn.app.ide.prompt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.task.Activities;
import dev.tarn.app.ide.task.Background;
import dev.tarn.app.ide.testing.WindowTest;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class PlanPromptTest extends WindowTest {
  private final Background background = Background.threads();
  private final Prompts prompts = new Prompts();
  private final Activities activities = new Activities(background);
  private final List<String> done = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> gate = new CompletableFuture<>();

  @AfterEach
  void openTheGate() {
    gate.complete(true);
  }

  @Test
  void somethingDangerousIsNotDoneBeforeItsPlanIsShown() {
    PlanPrompt prompt = open(true, name -> Proposal.of("Drops " + name, (_, _) -> note(name)));
    onUi(
        () -> {
          prompt.text("Name").set("b");
          prompt.confirm();
        });
    await("the plan", () -> !prompt.outdated().get());

    assertThat(ask(() -> prompt.proposal().get().orElseThrow().summary())).isEqualTo("Drops b");
    assertThat(ask(() -> prompt.activity().get())).isEmpty();
    assertThat(done).isEmpty();
  }

  @Test
  void somethingHarmlessWaitsForThePlanOfWhatWasTyped() {
    PlanPrompt prompt = open(false, name -> Proposal.of("", (_, _) -> note(name)));
    onUi(
        () -> {
          prompt.text("Name").set("b");
          prompt.confirm();
          prompt.confirm();
        });
    await("the end", () -> prompts.current().get().isEmpty());

    assertThat(done).containsExactly("b");
  }

  @Test
  void longWorkShowsItsProgressAndCanBeCancelled() {
    PlanPrompt prompt = open(false, _ -> Proposal.of("", this::halfway));
    onUi(prompt::confirm);
    await(
        "progress", () -> lookup(".progress-bar").queryAs(ProgressBar.class).getProgress() == 0.5);

    clickOn("Cancel");

    await("the end", () -> prompts.current().get().isEmpty());
    assertThat(ask(() -> prompts.message().get())).isEqualTo("Work: cancelled.");
    assertThat(ask(() -> List.copyOf(activities.running()))).isEmpty();
  }

  @Test
  void workGoesOnOutOfSightAndItsFailureIsStillTold() {
    PlanPrompt prompt = open(false, _ -> Proposal.of("", this::halfway));
    onUi(prompt::confirm);
    push(KeyCode.ESCAPE);
    await("the dialog to close", () -> prompts.current().get().isEmpty());
    assertThat(ask(() -> List.copyOf(activities.running()))).hasSize(1);

    gate.complete(true);

    await("the failure", () -> prompts.current().get().isPresent());
    assertThat(ask(() -> prompts.current().get().orElseThrow().message())).isEqualTo("No room.");
  }

  private PlanPrompt open(boolean dangerous, Function<String, Proposal> planner) {
    show(900, 600, () -> new StackPane(new Dialogs(prompts).layer()));
    Entry name = Entry.text("Name", "a");
    PlanPrompt.Request request =
        new PlanPrompt.Request(
            "Work",
            "",
            List.of(name),
            "Do it",
            dangerous,
            (answers, _) -> planner.apply(answers.text(name)));
    PlanPrompt prompt =
        ask(() -> new PlanPrompt(request, prompts, activities, background, _ -> {}));
    onUi(() -> prompts.show(prompt));
    await("the first plan", () -> prompt.proposal().get().isPresent());
    return prompt;
  }

  private String note(String name) {
    done.add(name);
    return "Done.";
  }

  private String halfway(Cancellation cancellation, DoubleConsumer progress) {
    progress.accept(0.5);
    try (var _ = cancellation.onCancel(() -> gate.complete(true))) {
      gate.join();
    }
    cancellation.check();
    throw TarnException.failed("No room.");
  }
}
