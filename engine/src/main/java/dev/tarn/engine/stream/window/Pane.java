package dev.tarn.engine.stream.window;

/**
 * One result of a window.
 *
 * @param time its event time
 * @param number how many panes its window had before
 */
record Pane(Key key, long start, long end, long time, long number, Content content) {}
