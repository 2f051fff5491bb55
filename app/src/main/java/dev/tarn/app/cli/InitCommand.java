package dev.tarn.app.cli;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.project.Sample;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "init",
    description = "Make a project: a folder with tarn.yaml, pipelines/ and data/.",
    footer = {"", "Examples:", "  tarn init sales", "  tarn init shop --sample shop"})
final class InitCommand implements Runnable {
  @ParentCommand private @Nullable Cli cli;

  @Parameters(paramLabel = "DIR", description = "The folder; it may already hold other files.")
  private Path folder = Path.of("");

  @Option(
      names = "--sample",
      paramLabel = "NAME",
      completionCandidates = SampleNames.class,
      description = "Start from a sample: ${COMPLETION-CANDIDATES}.")
  private @Nullable String sample;

  static final class SampleNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names().iterator();
    }
  }

  @Override
  public void run() {
    Cli parent = requireNonNull(cli);
    Path target = parent.folder().resolve(folder).normalize();
    Optional<Sample> chosen = Optional.ofNullable(sample).map(InitCommand::find);
    Project project =
        chosen.map(found -> found.create(target)).orElseGet(() -> Project.create(target));
    parent
        .terminal()
        .out()
        .println("Made the project " + project.name() + " in " + project.folder());
    parent
        .terminal()
        .err()
        .println(
            chosen
                .map(
                    found ->
                        "In that folder, `tarn run "
                            + found.pipeline()
                            + "` runs it and `tarn` opens it in the IDE.")
                .orElse(
                    "In that folder, `tarn` opens it in the IDE; or write a pipeline in"
                        + " pipelines/."));
  }

  private static Sample find(String name) {
    return Sample.all().stream()
        .filter(sample -> sample.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "There is no sample " + name + "." + Spelling.hint(name, names())));
  }

  private static List<String> names() {
    return Sample.all().stream().map(Sample::name).toList();
  }
}
