package dev.tarn.app.ide.inspector;

import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.Problem;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** A value as the form holds it, which can be further from finished than the file allows. */
abstract sealed class ValueDraft permits TextDraft, OneOfDraft, RowsDraft {
  /** Hears of what the user does to a draft. */
  interface Listener {
    void typed();

    /** A field was left, or something other than typing is about to happen or has happened. */
    void paused();
  }

  final Listener listener;
  private final ReadOnlyObjectWrapper<List<Problem>> problems =
      new ReadOnlyObjectWrapper<>(List.of());

  ValueDraft(Listener listener) {
    this.listener = listener;
  }

  static ValueDraft of(SettingType<?> type, Listener listener) {
    return switch (type) {
      case SettingType.ListOf<?> list -> new ListDraft(list.item(), listener);
      case SettingType.MapOf<?> map ->
          new MapDraft(() -> of(map.value(), listener), _ -> "", true, listener);
      case SettingType.OneOf choice -> new OneOfDraft(choice, listener);
      case SettingType.Code _ -> new TextDraft(TextDraft.Form.SQL, listener);
      case SettingType.Flag _, SettingType.Whole _, SettingType.Percent _ ->
          new TextDraft(TextDraft.Form.PLAIN, listener);
      case SettingType.Text _,
          SettingType.Period _,
          SettingType.Choice _,
          SettingType.FilePath _,
          SettingType.Table _,
          SettingType.ColumnName _,
          SettingType.PartitionField _,
          SettingType.ColumnType _ ->
          new TextDraft(TextDraft.Form.TEXT, listener);
    };
  }

  /** What the file should say: the finished parts, if there are any. */
  abstract Optional<Value> value();

  /** Takes on what the file says, without telling the listener. */
  abstract void load(Optional<Value> value);

  ReadOnlyObjectProperty<List<Problem>> problems() {
    return problems.getReadOnlyProperty();
  }

  /** Takes problems whose paths lead here after {@code depth} steps. */
  void mark(List<Problem> found, int depth) {
    problems.set(found);
  }

  /** Makes a change that is undone on its own. */
  final void step(Runnable change) {
    listener.paused();
    change.run();
    listener.typed();
    listener.paused();
  }
}
