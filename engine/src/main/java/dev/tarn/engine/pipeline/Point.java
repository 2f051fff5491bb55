package dev.tarn.engine.pipeline;

/** The top left corner of a node on the canvas. */
public record Point(int x, int y) {}
