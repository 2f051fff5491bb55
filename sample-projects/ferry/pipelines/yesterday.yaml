tarn: 1
nodes:
  scans:
    type: read-file
    path: data/yesterday.csv

  # Over a file a window is a batch: here, the ten minutes up to each scan.
  load:
    type: window
    from: scans
    window: sliding
    size: 10m
    event-time: scanned
    compute:
      passengers: sum(passengers)
      gates: count(DISTINCT gate)

  save:
    type: write-table
    from: load
    table: ferry.load
    mode: overwrite
layout:
  scans: [40, 40]
  load: [280, 40]
  save: [520, 40]
