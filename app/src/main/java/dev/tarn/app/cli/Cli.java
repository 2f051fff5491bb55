package dev.tarn.app.cli;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tarn} command: its common options, and how failures become exit statuses. */
@Command(
    name = "tarn",
    description =
        "Draw, check and run data pipelines that write Apache Iceberg tables.%nWithout a command,"
            + " opens the IDE.",
    synopsisSubcommandLabel = "[COMMAND]",
    sortOptions = false,
    subcommands = {
      OpenCommand.class,
      InitCommand.class,
      CheckCommand.class,
      PreviewCommand.class,
      RunCommand.class,
      AuditCommand.class,
      PublishCommand.class,
      DiscardCommand.class,
      SqlCommand.class,
      LogCommand.class,
      DiffCommand.class,
      RefCommand.Branch.class,
      RefCommand.Tag.class,
      MergeCommand.class,
      RenderCommand.class,
      TopicCommand.class,
      HealthCommand.class,
      RelocateCommand.class,
      NodesCommand.class
    },
    footer = {
      "",
      "A first five minutes:",
      "  tarn init shop --sample shop        make a project with sample data",
      "  tarn -C shop check                  list its pipelines' problems",
      "  tarn -C shop run sales              run one of them",
      "  tarn -C shop sql 'SHOW TABLES'      see what the lake holds",
      "  tarn open shop                      look at it all in the IDE",
      "",
      "Exit status: 0 done, 1 failed, 2 wrong usage or an invalid pipeline,",
      "3 refused by an audit.",
      "`tarn COMMAND --help` has examples for each command."
    })
public final class Cli implements Callable<Integer> {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int INVALID = 2;
  static final int REFUSED = 3;

  private final Terminal terminal;
  private final Consumer<Optional<Path>> ide;

  @Option(
      names = "-C",
      paramLabel = "DIR",
      description = "The project's folder. By default, the one you are in.",
      scope = ScopeType.INHERIT)
  private @Nullable Path folder;

  @Option(
      names = "--debug",
      description = "Show a stack trace with an error.",
      scope = ScopeType.INHERIT)
  private boolean debug;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.",
      scope = ScopeType.INHERIT)
  boolean help;

  @Option(names = "--version", description = "Show Tarn's version.")
  private boolean version;

  private Cli(Terminal terminal, Consumer<Optional<Path>> ide) {
    this.terminal = terminal;
    this.ide = ide;
  }

  /** Runs a command and returns its exit status. {@code ide} opens a window and waits for it. */
  public static int run(List<String> arguments, Terminal terminal, Consumer<Optional<Path>> ide) {
    Cli cli = new Cli(terminal, ide);
    try {
      return new CommandLine(cli)
          .setOut(terminal.out())
          .setErr(terminal.err())
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setColorScheme(
              CommandLine.Help.defaultColorScheme(
                  terminal.interactive() ? CommandLine.Help.Ansi.AUTO : CommandLine.Help.Ansi.OFF))
          .setParameterExceptionHandler((failure, _) -> cli.misused(failure))
          .setExecutionExceptionHandler((failure, _, _) -> cli.failed(failure))
          .execute(arguments.toArray(String[]::new));
    } catch (VirtualMachineError | LinkageError e) {
      return cli.failed(e);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  @Override
  public Integer call() {
    if (version) {
      terminal
          .out()
          .println(
              "Tarn "
                  + Objects.requireNonNullElse(
                      Cli.class.getPackage().getImplementationVersion(), "(built from source)"));
    } else {
      open(Optional.empty());
    }
    return DONE;
  }

  Terminal terminal() {
    return terminal;
  }

  /** The folder that paths on the command line start from. */
  Path folder() {
    return (folder == null ? Path.of("") : folder).toAbsolutePath().normalize();
  }

  Workspace workspace() {
    return Workspace.open(Project.open(folder()), NodeTypes.installed());
  }

  void open(Optional<Path> named) {
    boolean isMeant =
        named.isPresent() || folder != null || Files.exists(folder().resolve("tarn.yaml"));
    Path project = named.map(folder()::resolve).orElse(folder()).normalize();
    if (!Files.exists(project)) {
      throw TarnException.invalid(
          "There is no folder " + project + ". `tarn init` makes a project.");
    }
    ide.accept(isMeant ? Optional.of(project) : Optional.empty());
  }

  private int misused(ParameterException failure) {
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.isUnknownOption()
        && failure.getCommandLine().getParent() == null) {
      String word = unmatched.getUnmatched().getFirst();
      terminal
          .err()
          .println(
              "error: There is no command "
                  + word
                  + "."
                  + Spelling.hint(word, failure.getCommandLine().getSubcommands().keySet()));
    } else {
      terminal.err().println("error: " + failure.getMessage());
      UnmatchedArgumentException.printSuggestions(failure, terminal.err());
    }
    terminal
        .err()
        .println("See `" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
    return INVALID;
  }

  private int failed(Throwable failure) {
    terminal.out().flush();
    terminal
        .err()
        .println(
            failure instanceof TarnException
                ? "error: " + failure.getMessage()
                : "error: Something went wrong inside Tarn: "
                    + failure
                    + (debug ? "" : ". --debug shows where."));
    if (debug) {
      failure.printStackTrace(terminal.err());
    }
    return failure instanceof TarnException known ? status(known) : FAILED;
  }

  static int status(TarnException failure) {
    return switch (failure.kind()) {
      case INVALID -> INVALID;
      case REFUSED -> REFUSED;
      case FAILED, CANCELLED -> FAILED;
    };
  }
}
