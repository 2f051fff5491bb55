package dev.tarn.engine.stream.state;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.partial.Partials;
import java.util.List;

/** Numbers an edge's rows in the order of their arrival, over all steps and runs. */
public final class Arrivals implements Keeper {
  /** The quoted name of the column with the numbers. */
  public static final String COLUMN = Sql.name(Partials.ARRIVAL.name());

  private long next;

  /** Takes a part of {@code bench}. */
  public Arrivals(Workbench bench) {
    Workbench own = bench.part("arrivals");
    next = own.saved().as(Long.class).orElse(0L);
    own.keep(this);
  }

  /** A query for a step's rows with their numbers after them. It is asked once for each step. */
  public String number(Flow flow) {
    long first = next;
    next += flow.watermarks().extent();
    return "SELECT *, %s + %s AS %s FROM (%s)".formatted(first, Carried.PLACE, COLUMN, flow.rows());
  }

  @Override
  public Saved save() {
    return next == 0 ? Saved.NOTHING : Saved.of(next, List.of());
  }
}
