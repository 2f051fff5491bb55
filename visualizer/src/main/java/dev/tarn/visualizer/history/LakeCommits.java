package dev.tarn.visualizer.history;

import static dev.tarn.engine.table.TableVersion.MAIN;
import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.table.TableInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins the histories of tables into one. The snapshots of a transaction become one commit, and a
 * branch runs through its commits in the order of their times, whichever tables they changed.
 */
final class LakeCommits {
  /** The commits of one transaction, and the time by which it is placed. */
  private static final class Group {
    private final List<Commit> members = new ArrayList<>();
    private Instant time = Instant.MIN;

    /** The one that is most in use, such as on main rather than rolled back. */
    Commit lead() {
      return members.reversed().stream().min(Comparator.comparing(Commit::standing)).orElseThrow();
    }
  }

  /** Oldest first. */
  private final List<Group> groups;

  private final Map<Long, Integer> places = new HashMap<>();

  /** The places that each branch and tag points at, in one table or another. */
  private final Map<String, List<Integer>> heads = new HashMap<>();

  private final Map<String, Integer> latestOfBranch = new HashMap<>();

  private LakeCommits(List<TableInfo> tables, Marks marks) {
    groups = group(tables, marks);
    for (int place = 0; place < groups.size(); place++) {
      for (Commit member : groups.get(place).members) {
        places.put(member.id(), place);
        for (TableInfo.Ref ref : member.refs()) {
          heads.computeIfAbsent(ref.name(), _ -> new ArrayList<>()).add(place);
        }
      }
    }
  }

  /** Newest first. */
  static List<Commit> of(List<TableInfo> tables, Marks marks) {
    LakeCommits lake = new LakeCommits(tables, marks);
    return IntStream.range(0, lake.groups.size()).mapToObj(lake::commit).toList().reversed();
  }

  private static List<Group> group(List<TableInfo> tables, Marks marks) {
    Map<String, Group> groups = new LinkedHashMap<>();
    for (TableInfo table : tables) {
      // Writers' clocks may differ, but a table's commits must stay in their order.
      Instant time = Instant.MIN;
      for (Commit commit : TableCommits.of(table, marks).reversed()) {
        Instant own = commit.snapshot().committedAt();
        time = own.isAfter(time) ? own : time.plusNanos(1);
        Group group =
            groups.computeIfAbsent(Marks.transaction(commit.snapshot()), _ -> new Group());
        group.members.add(commit);
        group.time = time.isAfter(group.time) ? time : group.time;
      }
    }
    return groups.values().stream().sorted(Comparator.comparing(group -> group.time)).toList();
  }

  /** To be called for each place in turn. */
  private Commit commit(int place) {
    Group group = groups.get(place);
    Commit lead = group.lead();
    OptionalLong parent = parent(place, lead);
    if (!lead.branch().isEmpty()) {
      latestOfBranch.put(lead.branch(), place);
    }
    List<Commit.Part> parts =
        Stream.concat(
                Stream.of(lead),
                group.members.reversed().stream().filter(member -> !member.equals(lead)))
            .map(member -> member.parts().getFirst())
            .toList();
    return new Commit(
        parts,
        parent,
        group.members.stream()
            .flatMap(member -> member.source().stream())
            .max(Comparator.comparing(source -> places.getOrDefault(source.id(), -1))),
        caption(lead, parts),
        refs(place, lead),
        lead.standing(),
        lead.branch());
  }

  private OptionalLong parent(int place, Commit lead) {
    Stream<Integer> own =
        groups.get(place).members.stream()
            .flatMap(member -> member.parent().stream().boxed())
            .flatMap(id -> Stream.ofNullable(places.get(id)));
    Integer previous = latestOfBranch.get(lead.branch());
    // A branch starts from the newest commit that any of its tables had.
    Stream<Integer> candidates =
        previous != null || lead.branch().equals(MAIN)
            ? Stream.ofNullable(previous)
            : Stream.concat(own, heads.getOrDefault(lead.branch(), List.of()).stream());
    return candidates
        .filter(other -> other < place)
        .max(Comparator.naturalOrder())
        .map(other -> OptionalLong.of(groups.get(other).lead().id()))
        .orElse(lead.parent());
  }

  /** A name stands at the newest of the commits that it points at. */
  private List<TableInfo.Ref> refs(int place, Commit lead) {
    return groups.get(place).members.stream()
        .flatMap(member -> member.refs().stream())
        .filter(ref -> heads.getOrDefault(ref.name(), List.of()).getLast() == place)
        .collect(groupingBy(TableInfo.Ref::name))
        .values()
        .stream()
        .map(
            same ->
                new TableInfo.Ref(same.getFirst().name(), same.getFirst().isBranch(), lead.id()))
        .sorted(Marks.BY_RANK)
        .toList();
  }

  private static String caption(Commit lead, List<Commit.Part> parts) {
    return parts.size() == 1
        ? lead.caption()
        : Captions.after(Marks.deed(lead.snapshot(), lead.standing()), Captions.of(parts));
  }
}
