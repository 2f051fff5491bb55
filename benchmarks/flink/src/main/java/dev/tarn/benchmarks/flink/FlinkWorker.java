package dev.tarn.benchmarks.flink;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;

/**
 * Runs each line of its input as Flink SQL, in streaming mode. For a job it replies with Flink's
 * own count of its milliseconds, which leaves out planning and the start of the cluster, and for a
 * query then with a tab and the rows that its changes come to.
 */
final class FlinkWorker {
  private FlinkWorker() {}

  /** Takes the folder for checkpoints. */
  static void main(String[] arguments) throws InterruptedException, ExecutionException {
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "parallelism.default", Integer.toString(Runtime.getRuntime().availableProcessors()));
    settings.put("execution.checkpointing.interval", "5s");
    settings.put("execution.checkpointing.dir", "file://" + arguments[0]);
    settings.put("state.backend.type", "hashmap");
    settings.put("restart-strategy.type", "none");
    settings.put("pipeline.object-reuse", "true");
    settings.put("table.local-time-zone", "UTC");
    settings.put("table.exec.mini-batch.enabled", "true");
    settings.put("table.exec.mini-batch.allow-latency", "2s");
    settings.put("table.exec.mini-batch.size", "50000");
    settings.put("taskmanager.memory.managed.size", "512m");
    settings.put("rest.bind-address", "127.0.0.1");
    settings.put("rest.address", "127.0.0.1");
    settings.put("jobmanager.bind-host", "127.0.0.1");
    settings.put("taskmanager.bind-host", "127.0.0.1");
    TableEnvironment flink =
        TableEnvironment.create(
            EnvironmentSettings.newInstance()
                .inStreamingMode()
                .withConfiguration(Configuration.fromMap(settings))
                .build());
    for (String sql = IO.readln(); sql != null; sql = IO.readln()) {
      TableResult result = flink.executeSql(sql);
      Optional<JobClient> job = result.getJobClient();
      if (job.isEmpty()) {
        IO.println("=");
      } else {
        var end = job.get().getJobExecutionResult();
        String rows = sql.strip().startsWith("SELECT") ? "\t" + table(result.collect()) : "";
        IO.println("=" + end.get().getNetRuntime() + rows);
      }
    }
  }

  private static String table(CloseableIterator<Row> changes) {
    Map<String, Integer> copies = new TreeMap<>();
    changes.forEachRemaining(
        row ->
            copies.merge(
                IntStream.range(0, row.getArity())
                    .mapToObj(i -> String.valueOf(row.getField(i)))
                    .collect(joining(", ")),
                row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? 1 : -1,
                Integer::sum));
    copies.values().removeIf(count -> count == 0);
    return String.join("; ", copies.keySet());
  }
}
