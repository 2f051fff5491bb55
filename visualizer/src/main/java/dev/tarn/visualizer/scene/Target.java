package dev.tarn.visualizer.scene;

/** What a click on a shape means. Each scene has its own records of this type. */
public interface Target {}
