tarn: 1
nodes:
  harvests:
    type: replay
    path: data/harvests.jsonl

  # Plot 3 is registered after its first harvest, and plot 2 is corrected to Amara.
  register:
    type: replay
    path: data/plots.jsonl

  plots:
    type: deduplicate
    from: register
    by: [plot]
    keep: last

  named:
    type: join
    from: [harvests, plots]
    kind: left
    match: harvests.plot = plots.plot
    columns:
      gardener: coalesce(plots.gardener, 'unknown')
      crop: harvests.crop
      kilos: harvests.kilos

  totals:
    type: aggregate
    from: named
    by: [gardener]
    compute:
      kilos: sum(kilos)
      crops: count(DISTINCT crop)

  store:
    type: write-table
    from: totals
    table: garden.totals
    mode: upsert

  # The table has the totals as they are now. This one shows how they got there.
  changes:
    type: changelog
    from: totals

  log:
    type: write-table
    from: changes
    table: garden.changes
layout:
  harvests: [40, 40]
  register: [40, 180]
  plots: [300, 180]
  named: [560, 110]
  totals: [820, 110]
  store: [1080, 40]
  changes: [1080, 180]
  log: [1340, 180]
