package dev.tarn.engine.plan;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.node.Memory;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.project.Project;

/**
 * What planning draws on.
 *
 * @param files a session that can read files
 * @param sealed a session that cannot, in which every node's query is bound first
 */
public record Surroundings(
    Project project, NodeTypes types, Lake lake, Memory memory, Session files, Session sealed) {}
