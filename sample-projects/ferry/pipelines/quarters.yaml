tarn: 1
checkpoint: 15m
nodes:
  # The island's gate has a poor line, so its scans come late.
  scans:
    type: replay
    path: data/gates.jsonl
    event-time: scanned

  # A first guess every five minutes, the answer when the watermark passes, and corrections for
  # twenty minutes more.
  quarters:
    type: window
    from: scans
    window: tumbling
    size: 15m
    by: [gate]
    compute:
      passengers: sum(passengers)
      parties: count(*)
    early:
      every: 5m
    allowed-lateness: 20m

  current:
    type: write-table
    from: quarters
    table: ferry.quarters
    mode: upsert

  # Every pane, and every withdrawal of one.
  changes:
    type: changelog
    from: quarters
  history:
    type: write-table
    from: changes
    table: ferry.panes
    mode: overwrite

  # A window over a window. A corrected quarter is withdrawn from its hour and added again.
  hours:
    type: window
    from: quarters
    window: tumbling
    size: 1h
    compute:
      passengers: sum(passengers)
      busiest_gate: arg_max(gate, passengers)
  hourly:
    type: write-table
    from: hours
    table: ferry.hours
    mode: upsert

  missed:
    type: write-file
    from: quarters.too-late
    path: out/missed.csv
layout:
  scans: [40, 176]
  quarters: [280, 176]
  current: [520, 40]
  changes: [520, 176]
  history: [760, 176]
  hours: [520, 312]
  hourly: [760, 312]
  missed: [520, 448]
