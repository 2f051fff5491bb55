package dev.tarn.plugins.standard;

import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Plugin;
import dev.tarn.plugins.standard.file.ReadFile;
import dev.tarn.plugins.standard.file.Replay;
import dev.tarn.plugins.standard.file.WriteFile;
import dev.tarn.plugins.standard.generate.Generate;
import dev.tarn.plugins.standard.quality.Audit;
import dev.tarn.plugins.standard.quality.Publish;
import dev.tarn.plugins.standard.stream.ApplyChanges;
import dev.tarn.plugins.standard.stream.FindPattern;
import dev.tarn.plugins.standard.stream.ListChanges;
import dev.tarn.plugins.standard.stream.Window;
import dev.tarn.plugins.standard.table.ReadTable;
import dev.tarn.plugins.standard.table.WriteTable;
import dev.tarn.plugins.standard.transform.Aggregate;
import dev.tarn.plugins.standard.transform.Cast;
import dev.tarn.plugins.standard.transform.Deduplicate;
import dev.tarn.plugins.standard.transform.Derive;
import dev.tarn.plugins.standard.transform.Filter;
import dev.tarn.plugins.standard.transform.Join;
import dev.tarn.plugins.standard.transform.Limit;
import dev.tarn.plugins.standard.transform.Pivot;
import dev.tarn.plugins.standard.transform.Query;
import dev.tarn.plugins.standard.transform.Rank;
import dev.tarn.plugins.standard.transform.Rename;
import dev.tarn.plugins.standard.transform.Route;
import dev.tarn.plugins.standard.transform.SampleRows;
import dev.tarn.plugins.standard.transform.Select;
import dev.tarn.plugins.standard.transform.Sort;
import dev.tarn.plugins.standard.transform.Union;
import dev.tarn.plugins.standard.transform.Unnest;
import dev.tarn.plugins.standard.transform.Unpivot;
import dev.tarn.plugins.standard.upkeep.Compact;
import dev.tarn.plugins.standard.upkeep.Expire;
import dev.tarn.plugins.standard.upkeep.RemoveOrphans;
import dev.tarn.plugins.standard.upkeep.RewriteDeletes;
import dev.tarn.plugins.standard.upkeep.RewriteManifests;
import java.util.List;

/** The nodes that read, transform and write files and tables. */
public final class StandardPlugin implements Plugin {
  @Override
  public List<NodeType> nodeTypes() {
    return List.of(
        new ReadFile(),
        new Replay(),
        new ReadTable(),
        new Generate(),
        new Filter(),
        new Derive(),
        new Select(),
        new Rename(),
        new Cast(),
        new Sort(),
        new Limit(),
        new SampleRows(),
        new Deduplicate(),
        new Rank(),
        new Query(),
        new Join(),
        new Union(),
        new Route(),
        new Aggregate(),
        new Window(),
        new FindPattern(),
        new ListChanges(),
        new ApplyChanges(),
        new Pivot(),
        new Unpivot(),
        new Unnest(),
        new WriteFile(),
        new WriteTable(),
        new Compact(),
        new RewriteDeletes(),
        new RewriteManifests(),
        new Expire(),
        new RemoveOrphans(),
        new Audit(),
        new Publish());
  }
}
