package dev.tarn.visualizer.history;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import java.util.List;
import java.util.OptionalInt;

/**
 * One row of a history graph: a snapshot's dot, and the lines that cross its row.
 *
 * @param caption what the snapshot did, in a few words
 * @param refs the branches and tags that point at it
 * @param lane the dot's lane, counted from 0, which is main's
 * @param arriving the lanes by which lines from newer snapshots come down to the dot
 * @param passing the lanes whose lines go straight through the row
 * @param leaving the lane by which a line goes down towards the parent, if that is retained
 */
public record Commit(
    SnapshotInfo snapshot,
    String caption,
    List<TableInfo.Ref> refs,
    int lane,
    List<Integer> arriving,
    List<Integer> passing,
    OptionalInt leaving) {}
