package dev.tarn.app.ide.canvas.action;

import dev.tarn.app.ide.canvas.Desk;
import dev.tarn.app.ide.task.Background;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that edit a real pipeline without a window. */
public abstract class BoardFixture {
  @TempDir protected Path folder;
  protected Desk desk;
  protected Board board;

  @BeforeEach
  final void open() {
    desk = new Desk(folder, Background.sameThread(), Desk.SHOP);
    board = new Board(desk.editor());
  }

  @AfterEach
  final void close() {
    desk.close();
  }
}
