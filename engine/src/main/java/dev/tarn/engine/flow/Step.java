package dev.tarn.engine.flow;

/**
 * One turn of a stream's loop.
 *
 * @param now the processing time of all its rows: a script's, or else the wall clock's
 * @param endsInstant whether timers due at {@code now} fire, after its rows. Earlier ones fire
 *     before its rows in any case.
 * @param isFirstOfRun whether bounded inputs may differ from those of the step before
 */
public record Step(long now, boolean endsInstant, boolean isFirstOfRun) {}
