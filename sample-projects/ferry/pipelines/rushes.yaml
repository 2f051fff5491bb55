tarn: 1
checkpoint: 15m
nodes:
  scans:
    type: replay
    path: data/gates.jsonl
    event-time: scanned

  # A rush lasts until a gate has been quiet for six minutes. The scan of 07:22, which comes late,
  # joins two of the north gate's into one.
  rushes:
    type: window
    from: scans
    window: session
    gap: 6m
    by: [gate]
    compute:
      passengers: sum(passengers)
      parties: list(passengers)

  # Plain rows, such as a log or another system could carry, and back again.
  changes:
    type: changelog
    from: rushes
  restored:
    type: apply-changes
    from: changes
    key: [window_start, window_end, gate]

  save:
    type: write-table
    from: restored
    table: ferry.rushes
    mode: upsert
layout:
  scans: [40, 40]
  rushes: [280, 40]
  changes: [520, 40]
  restored: [280, 176]
  save: [520, 176]
