package dev.tarn.app.cli;

import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import picocli.CommandLine.Option;

/** A command that reads and writes the lake on main, or on the branch that it is given. */
abstract class OnBranchCommand extends ProjectCommand {
  @Option(
      names = {"-b", "--branch"},
      paramLabel = "BRANCH",
      order = 100,
      description = "Work on this branch of the lake, or read this tag. By default, main.")
  private String branch = TableVersion.MAIN;

  @Override
  final Workspace choose(Workspace workspace) {
    if (!branch.equals(TableVersion.MAIN)) {
      LakeRef.find(workspace.lake().view().refs(), branch);
    }
    return workspace.on(branch);
  }
}
