package dev.tarn.app.ide.lake;

import dev.tarn.app.ide.project.OpenProject;

/** What can be done with the branches and tags of the whole lake. */
public enum BranchAction {
  CHECK_OUT("Check out a branch or tag…"),
  NEW_BRANCH("New branch…"),
  NEW_TAG("New tag…"),
  MERGE("Merge…"),
  DELETE("Delete a branch or tag…"),
  UNDO("Undo the last branch action…");

  private final String title;

  BranchAction(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** Opens its dialog. */
  public void start(OpenProject project) {
    BranchDialogs dialogs = new BranchDialogs(project);
    switch (this) {
      case CHECK_OUT -> dialogs.checkOut();
      case NEW_BRANCH -> dialogs.create(true);
      case NEW_TAG -> dialogs.create(false);
      case MERGE -> dialogs.merge();
      case DELETE -> dialogs.delete();
      case UNDO -> dialogs.undo();
    }
  }
}
